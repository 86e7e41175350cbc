package harness_tools;

/**
 * Holds one of the exercise's types, read from a descriptor (see crates/base/src/value/wire.rs).
 */
final class Kind {
    final char code;
    /** A map's keys have this type. */
    final Kind key;
    /** The items of a list, an optional or a map have this type. */
    final Kind item;
    /** The rest of the descriptor starts at this index. */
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

    /** Names the node class, for the message about a value that is not one. */
    String nodeName() {
        return code == 'N' ? "ListNode" : "TreeNode";
    }
}
