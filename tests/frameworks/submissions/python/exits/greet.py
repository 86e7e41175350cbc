name = input("Name: ")
print("Hello,", name)
exit(3)
