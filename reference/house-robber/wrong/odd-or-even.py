# verdict: wrong-answer
# advice: only the odd trees and the even trees are tried; the best choice may skip two in a row


def rob(apples):
    return max(sum(apples[0::2]), sum(apples[1::2]))
