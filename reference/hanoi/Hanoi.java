class Hanoi {
    static void moveTower(int discs, char source, char target, char spare) {
        if (discs == 0) return;
        moveTower(discs - 1, source, spare, target);
        System.out.println("disc " + discs + ": " + source + " to " + target);
        moveTower(discs - 1, spare, target, source);
    }

    public static void main(String[] args) {
        moveTower(Integer.parseInt(args[0]), 'A', 'C', 'B');
    }
}
