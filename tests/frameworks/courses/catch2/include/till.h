void add(int price);
int total();
bool is_optimised();
