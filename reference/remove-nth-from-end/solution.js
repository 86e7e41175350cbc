/**
 * @param {ListNode} head
 * @param {number} n
 * @returns {(ListNode|null)}
 */
function removeNthFromEnd(head, n) {
  // With a spare node in front, the head is removed like any other node.
  const beforeHead = new ListNode(0, head);
  let front = beforeHead;
  let back = beforeHead;
  for (let step = 0; step < n; step++) {
    front = front.next;
  }
  while (front.next !== null) {
    front = front.next;
    back = back.next;
  }
  back.next = back.next.next;
  return beforeHead.next;
}
