// Turns arguments into whatever types the student's function takes, and writes whatever it returns.
// It stands before the student's code and must build as C++11. It includes no header, since one
// could collide with the student's names, so it knows containers by their members.
namespace harness_driver {

typedef const harness_value *Value;

// Of overloads that differ in their rank, the highest one that is valid is chosen.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<9> Best;

template <bool> struct When {};
template <> struct When<true> { typedef void Then; };

template <class T> struct Plain { typedef T Type; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<T &> : Plain<T> {};
template <class T> struct Plain<T &&> : Plain<T> {};

// Makes `get<0>(x)` a call, which then finds `std::get`.
template <class> void get();

// The types of the exercise.
struct Integer {};
struct Real {};
struct Text {};
template <class Item> struct List {};

template <class Kind, class T> void read(Kind, Value value, T &out);

template <class T> auto fill(Integer, Value value, T &out, Best) -> decltype(void(out * 1)) {
    out = static_cast<T>(harness_integer(value));
}

template <class T> auto fill(Real, Value value, T &out, Best) -> decltype(void(out * 1)) {
    out = static_cast<T>(harness_real(value));
}

template <class T> void fill(Text, Value value, T *&out, Rank<2>) { out = harness_text(value); }

template <class T>
auto fill(Text, Value value, T &out, Rank<1>) -> decltype(void(out = harness_text(value))) {
    out = harness_text(value);
}

template <class T> void fill(Text, Value value, T &out, Rank<0>) {
    out = T(harness_text(value), harness_text(value) + harness_length(value));
}

// A vector, list, deque, set or string.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<3>)
    -> decltype(void(out.insert(out.end(), typename T::value_type()))) {
    for (harness_size i = 0; i < harness_length(list); i++) {
        typename T::value_type item{};
        harness_driver::read(Item(), harness_item(list, i), item);
        out.insert(out.end(), static_cast<typename T::value_type &&>(item));
    }
}

// A span.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<2>) -> decltype(void(out.subspan(0))) {
    auto items = new typename T::value_type[harness_length(list)]();
    for (harness_size i = 0; i < harness_length(list); i++)
        harness_driver::read(Item(), harness_item(list, i), items[i]);
    out = T(items, harness_length(list));
}

// An array.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<1>) -> decltype(void(out.size())) {
    for (harness_size i = 0; i < out.size() && i < harness_length(list); i++)
        harness_driver::read(Item(), harness_item(list, i), out[i]);
}

template <int I, int N> struct Fields {
    template <class Item, class T> static void read(Item, Value list, T &out) {
        harness_driver::read(Item(), harness_item(list, I), get<I>(out));
        Fields<I + 1, N>::read(Item(), list, out);
    }
    template <class T> static void write(T &tuple, const char *wanted);
};

template <int N> struct Fields<N, N> {
    template <class Item, class T> static void read(Item, Value, T &) {}
    template <class T> static void write(T &, const char *) {}
};

// A pair or tuple.
template <class Item, template <class...> class Tuple, class... T>
void fill(List<Item>, Value list, Tuple<T...> &out, Rank<0>) {
    Fields<0, sizeof...(T)>::read(Item(), list, out);
}

template <class Kind, class T> void read(Kind, Value value, T &out) {
    harness_driver::fill(Kind(), value, out, Best());
}

template <class... T> struct Parameters {};

template <int I, class P> struct Argument;
template <int I, class First, class... Rest>
struct Argument<I, Parameters<First, Rest...>> : Argument<I - 1, Parameters<Rest...>> {};
template <class T, class... Rest> struct Argument<0, Parameters<T, Rest...>> {
    template <class Kind> static T &&from(Kind, Value value) {
        auto stored = new typename Plain<T>::Type();
        harness_driver::read(Kind(), value, *stored);
        return static_cast<T &&>(*stored);
    }
};

// `wanted` spells the exercise's type, as in "lls": it tells a list of chars from a string.
template <class T> void write(T &value, const char *wanted);

inline const char *inside(const char *wanted) { return wanted + (*wanted == 'l'); }

template <class T> struct Is { enum { boolean = 0, character = 0, real = 0 }; };
template <> struct Is<bool> { enum { boolean = 1, character = 0, real = 0 }; };
template <> struct Is<char> { enum { boolean = 0, character = 1, real = 0 }; };
template <> struct Is<float> { enum { boolean = 0, character = 0, real = 1 }; };
template <> struct Is<double> : Is<float> {};
template <> struct Is<long double> : Is<float> {};

template <class T> void write_number(T number, const char *wanted) {
    char letter = static_cast<char>(number);
    long long whole = static_cast<long long>(number);
    if (Is<T>::boolean) harness_write_bool(letter);
    else if (Is<T>::real) harness_write_real(static_cast<double>(number));
    else if (sizeof(T) == 1 && (*wanted == 'c' || (Is<T>::character && *wanted != 'i')))
        harness_write_text(&letter, 1);
    else if (static_cast<T>(whole) != number) harness_write_other("a number too large for a long");
    else if (number < T()) harness_write_signed(whole);
    else harness_write_unsigned(whole);
}

inline void send(const char *string, const char *, Rank<8>) { harness_write_string(string); }
inline void send(char *string, const char *, Rank<8>) { harness_write_string(string); }
template <class T> void send(T *pointer, const char *, Rank<7>) {
    harness_write_other(pointer ? "a pointer" : "a null pointer");
}

template <class T, class = typename T::mapped_type> void send(T &, const char *, Rank<6>) {
    harness_write_other("a map");
}

template <class T> harness_size count(T &range) {
    harness_size length = 0;
    for (auto at = range.begin(); at != range.end(); ++at) length++;
    return length;
}

template <class T> void write_items(T &range, const char *wanted) {
    harness_write_list(harness_driver::count(range));
    for (auto &&item : range) harness_driver::write(item, inside(wanted));
}

template <class T>
auto send(T &chars, const char *wanted, Rank<5>) ->
    typename When<Is<typename Plain<decltype(*chars.begin())>::Type>::character>::Then {
    if (wanted[0] == 'l' && (wanted[1] == 'c' || wanted[1] == 'i'))
        return harness_driver::write_items(chars, wanted);
    char *bytes = new char[harness_driver::count(chars)], *end = bytes;
    for (char letter : chars) *end++ = letter;
    harness_write_text(bytes, end - bytes);
    delete[] bytes;
}

template <class T>
auto send(T &range, const char *wanted, Rank<4>) -> decltype(void(range.begin() != range.end())) {
    harness_driver::write_items(range, wanted);
}

// An optional or a smart pointer.
template <class T>
auto send(T &holder, const char *wanted, Rank<3>) -> decltype(void(holder.operator->())) {
    if (holder) harness_driver::write(*holder, wanted);
    else harness_write_other("nothing (an empty optional or pointer)");
}

template <template <class...> class Tuple, class... T>
void write_fields(const Tuple<T...> &tuple, const char *wanted) {
    harness_write_list(sizeof...(T));
    Fields<0, sizeof...(T)>::write(tuple, inside(wanted));
}

template <class T>
auto send(T &tuple, const char *wanted, Rank<2>) -> decltype(void(get<0>(tuple))) {
    harness_driver::write_fields(tuple, wanted);
}

template <class T, class = typename When<!__is_class(T)>::Then>
auto send(T &number, const char *wanted, Rank<1>) -> decltype(void(number * 1)) {
    harness_driver::write_number(number, wanted);
}

// An item of a vector<bool>.
template <class T>
auto send(T &bit, const char *, Rank<1>) -> decltype(void(bit.operator bool())) {
    harness_write_bool(static_cast<bool>(bit));
}

template <class T> void send(T &, const char *, Rank<0>) { harness_write_other("an object"); }

template <class T> void write(T &value, const char *wanted) {
    harness_driver::send(value, wanted, Best());
}

template <int I, int N> template <class T> void Fields<I, N>::write(T &tuple, const char *wanted) {
    harness_driver::write(get<I>(tuple), wanted);
    Fields<I + 1, N>::write(tuple, wanted);
}

// `finish((call(), Reply{...}))` takes a call of any type: after a void one, the comma is the
// built-in operator.
struct Reply { const char *wanted; };
struct Written {};

template <class T> Written operator,(T &&value, Reply reply) {
    harness_driver::write(value, reply.wanted);
    return Written();
}

inline void finish(Written) {}
inline void finish(Reply) { harness_write_other("nothing (void)"); }

}

struct harness_pointer {
    void *address;
    template <class T> operator T *() const { return static_cast<T *>(address); }
};
#define HARNESS_POINTER(address) (harness_pointer{address})
