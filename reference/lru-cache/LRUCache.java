import java.util.LinkedHashMap;
import java.util.Map;

class LRUCache {
    private final int capacity;
    // A LinkedHashMap keeps its keys in the order in which they were added, the oldest first.
    private final Map<Integer, Integer> values = new LinkedHashMap<>();

    public LRUCache(int capacity) {
        this.capacity = capacity;
    }

    public int get(int key) {
        Integer value = values.remove(key);
        if (value == null) return -1;
        values.put(key, value); // Adding the key again makes it the newest.
        return value;
    }

    public void put(int key, int value) {
        values.remove(key);
        if (values.size() == capacity) {
            int oldest = values.keySet().iterator().next();
            values.remove(oldest);
        }
        values.put(key, value);
    }
}
