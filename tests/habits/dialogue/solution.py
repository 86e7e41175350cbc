print("Hello,", input("Name? "))
print("Next year:", int(input("Age? ")) + 1)
