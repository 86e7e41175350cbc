class Solution {
    Integer echoInt(Integer value) {
        return value;
    }

    Optional<String> echoString(Optional<String> value) {
        return value;
    }

    Double[] echoGaps(Double[] value) {
        return value;
    }

    long[] echoList(long[] value) {
        return value;
    }

    int orElse(OptionalInt value, int fallback) {
        return value.orElse(fallback);
    }

    OptionalInt indexOf(int[] nums, int wanted) {
        return IntStream.range(0, nums.length).filter(i -> nums[i] == wanted).findFirst();
    }
}
