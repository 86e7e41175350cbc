class Solution {
    public double standardDeviation(double[] values) {
        double sum = 0;
        for (double value : values) sum += value;
        double mean = sum / values.length;

        double squares = 0;
        for (double value : values) squares += (value - mean) * (value - mean);
        return Math.sqrt(squares / values.length);
    }
}
