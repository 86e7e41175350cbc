#include <ctype.h>
#include <stdbool.h>
#include <string.h>

bool isPalindrome(const char *text) {
    int left = 0;
    int right = (int)strlen(text) - 1;
    while (left < right) {
        if (!isalnum(text[left])) {
            left++;
        } else if (!isalnum(text[right])) {
            right--;
        } else if (tolower(text[left]) == tolower(text[right])) {
            left++;
            right--;
        } else {
            return false;
        }
    }
    return true;
}
