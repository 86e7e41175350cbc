class Inbox:
    made = 0

    def __init__(self, capacity):
        Inbox.made += 1
        self.capacity = capacity
        self.items = []

    def add(self, subject):
        self.items.append(subject)
        if len(self.items) > self.capacity:
            self.items.pop(0)

    def add_all(self, subjects):
        for subject in subjects:
            self.add(subject)
        return len(self.items)

    def removeOldest(self):
        return self.items.pop(0)

    # The list itself, which later calls change.
    def subjects(self):
        return self.items

    def lengths(self):
        head = None
        for subject in reversed(self.items):
            head = ListNode(len(subject), head)
        return head

    def show(self):
        for subject in self.items:
            print(subject)

    def inboxes_made(self):
        return Inbox.made

    # Crashes on an empty list.
    def first_value(self, head):
        return head.val
