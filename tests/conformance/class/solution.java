class Inbox {
    private static int made;

    private final int capacity;
    private final LinkedList<String> items = new LinkedList<>();

    Inbox(int capacity) {
        made++;
        this.capacity = capacity;
    }

    void add(String subject) {
        items.add(subject);
        if (items.size() > capacity) items.removeFirst();
    }

    int add_all(String[] subjects) {
        for (String subject : subjects) add(subject);
        return items.size();
    }

    String removeOldest() {
        return items.removeFirst();
    }

    // The list itself, which later calls change.
    List<String> subjects() {
        return items;
    }

    ListNode lengths() {
        ListNode head = null;
        for (int i = items.size() - 1; i >= 0; i--) head = new ListNode(items.get(i).length(), head);
        return head;
    }

    void show() {
        items.forEach(System.out::println);
    }

    static int inboxesMade() {
        return made;
    }

    // Crashes on an empty list.
    int firstValue(ListNode head) {
        return head.val;
    }
}
