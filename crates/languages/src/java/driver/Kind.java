package harness_tools;

/** One of the exercise's types, read from a descriptor as crates/base/src/value/wire.rs spells it. */
final class Kind {
    final char code;
    /** Of a map. */
    final Kind key;
    /** Of a list, an optional or a map. */
    final Kind item;
    /** Where the descriptor goes on. */
    final int end;

    Kind(String descriptor, int start) {
        code = descriptor.charAt(start);
        key = code == '{' ? new Kind(descriptor, start + 1) : null;
        int next = key == null ? start + 1 : key.end;
        item = code == '[' || code == '?' || code == '{' ? new Kind(descriptor, next) : null;
        end = item == null ? next : item.end;
    }

    boolean isNode() {
        return code == 'N' || code == 'T';
    }

    /** What a value that does not fit is said not to be. */
    String nodeName() {
        return code == 'N' ? "ListNode" : "TreeNode";
    }
}
