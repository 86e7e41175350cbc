#include <fstream>
#include <iostream>
#include <string>
using namespace std;

int main(int argc, char **argv) {
    string command = argc > 1 ? argv[1] : "", data;
    if (argc == 1) {
        int count;
        while (cout << "How many? ", cin >> count && count < 1) cout << "Too few\n";
        while (count--) cout << "Hello!\n";
    } else if (command == "upper") {
        getline(ifstream(argv[2]), data, '\0');
        ofstream out(argv[3]);
        for (char c : data) out.put(toupper(c));
    } else if (command == "reverse") {
        for (char c; cin.get(c);) data = c + data;
        cout << data;
    } else if (command == "crash") {
        throw runtime_error(command);
    } else {
        cerr << "Unknown: " << command << endl;
        return 2;
    }
}
