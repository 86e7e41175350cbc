// Turns arguments into whatever types the student's function takes, and writes whatever it returns.
// It stands before the student's code and must build as C++11. It includes no header, since one
// could collide with the student's names, so it knows containers by their members.
namespace harness_driver {

typedef harness_value Value;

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

// These tags stand for the exercise's types.
struct Integer {};
struct Real {};
struct Text {};
template <class Item> struct List {};
template <class Item> struct Optional {};
template <class Key, class Item> struct Map {};

// These macros find a node's fields. native/nodes.rs defines the lists of names, with a rank for
// each.
#define HARNESS_FIELD(role, name, rank) \
    template <class T> auto role##_in(T &harness_node, Rank<rank>) -> decltype((harness_node.name)) { \
        return harness_node.name; \
    }
HARNESS_NUMBER_FIELDS(HARNESS_FIELD)
HARNESS_NEXT_FIELDS(HARNESS_FIELD)
HARNESS_LEFT_FIELDS(HARNESS_FIELD)
HARNESS_RIGHT_FIELDS(HARNESS_FIELD)

struct Chain {
    enum { sides = 1 };
    template <class T> static auto link(T &node, int) -> decltype(harness_driver::next_in(node, Best())) {
        return harness_driver::next_in(node, Best());
    }
};

struct Tree {
    enum { sides = 2 };
    template <class T>
    static auto link(T &node, int side)
        -> decltype(harness_driver::right_in(node, Best()), harness_driver::left_in(node, Best())) {
        return side ? harness_driver::right_in(node, Best()) : harness_driver::left_in(node, Best());
    }
};

template <class T> auto new_node(int n, Rank<3>) -> decltype(new T(n)) { return new T(n); }
template <class T> auto new_node(int, Rank<2>) -> decltype(new T()) { return new T(); }
template <class T> auto new_node(int n, Rank<1>) -> decltype(new T(n, nullptr)) {
    return new T(n, nullptr);
}
template <class T> T *new_node(int n, Rank<0>) { return new T(n, nullptr, nullptr); }

// Presents the student's class of nodes to nodes.c. Its links may be smart pointers.
template <class Shape, class T> struct Nodes {
    static T &at(void *node) { return *static_cast<T *>(node); }

    static void *make(harness_whole number) {
        T *node = harness_driver::new_node<T>(static_cast<int>(number), Best());
        harness_driver::number_in(*node, Best()) = number;
        for (int side = 0; side < Shape::sides; side++) Shape::link(*node, side) = nullptr;
        return node;
    }
    static harness_whole number(void *node) { return harness_driver::number_in(at(node), Best()); }
    static void *child(void *node, int side) {
        auto &link = Shape::link(at(node), side);
        return link ? &*link : nullptr;
    }
    static void attach(void *node, int side, void *child) {
        auto &link = Shape::link(at(node), side);
        link = typename Plain<decltype(link)>::Type(static_cast<T *>(child));
    }

    static const harness_nodes made, seen;
};
template <class Shape, class T>
const harness_nodes Nodes<Shape, T>::made = {Shape::sides, make, number, child, attach};
// This form is for a result, whose class need not have a constructor that we know.
template <class Shape, class T>
const harness_nodes Nodes<Shape, T>::seen = {Shape::sides, nullptr, number, child, nullptr};

template <class Kind, class T> void read(Kind, Value value, T &out);

template <class T> auto fill(Integer, Value value, T &out, Best) -> decltype(void(out * 1)) {
    out = static_cast<T>(harness_integer(value));
}

template <class T> auto fill(Real, Value value, T &out, Best) -> decltype(void(out * 1)) {
    out = static_cast<T>(harness_real(value));
}

template <class T> void fill(Text, Value value, T *&out, Rank<2>) { out = harness_text(value); }

// Fills a string, which keeps a copy.
template <class T> auto fill(Text, Value value, T &out, Rank<3>) -> decltype(void(out.c_str())) {
    char *text = harness_text(value);
    out = text;
    harness_free(text);
}

template <class T>
auto fill(Text, Value value, T &out, Rank<1>) -> decltype(void(out = harness_text(value))) {
    out = harness_text(value);
}

template <class T> void fill(Text, Value value, T &out, Rank<0>) {
    char *text = harness_text(value), *end = text;
    while (*end) end++;
    out = T(text, end);
}

// Fills a vector, list, deque, set or string.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<3>)
    -> decltype(void(out.insert(out.end(), typename T::value_type()))) {
    for (Value at = harness_first(list); at; at = harness_next(at)) {
        typename T::value_type item{};
        harness_driver::read(Item(), at, item);
        out.insert(out.end(), static_cast<typename T::value_type &&>(item));
    }
}

// Fills a span.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<2>) -> decltype(void(out.subspan(0))) {
    harness_size length = 0;
    auto items = new typename T::value_type[harness_length(list)]();
    for (Value at = harness_first(list); at; at = harness_next(at))
        harness_driver::read(Item(), at, items[length++]);
    out = T(items, length);
}

// Fills an array.
template <class Item, class T>
auto fill(List<Item>, Value list, T &out, Rank<1>) -> decltype(void(out.size())) {
    harness_size index = 0;
    for (Value at = harness_first(list); at && index < out.size(); at = harness_next(at))
        harness_driver::read(Item(), at, out[index++]);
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

// Fills a pair or a tuple.
template <class Item, template <class...> class Tuple, class... T>
void fill(List<Item>, Value list, Tuple<T...> &out, Rank<0>) {
    Fields<0, sizeof...(T)>::read(Item(), list, out);
}

template <class Key, class Item, class T> void fill(Map<Key, Item>, Value map, T &out, Best) {
    for (Value pair = harness_first(map); pair; pair = harness_next(pair)) {
        typename T::key_type key{};
        harness_driver::read(Key(), harness_item(pair, 0), key);
        harness_driver::read(Item(), harness_item(pair, 1), out[key]);
    }
}

template <class Item, class T>
auto fill(Optional<Item>, Value value, T &out, Rank<2>) -> decltype(void(out.has_value())) {
    if (!harness_is_null(value)) harness_driver::read(Item(), value, out.emplace());
}

template <class T>
auto fill(Optional<Text>, Value value, T *&out, Rank<1>) -> decltype(void(out = harness_text(value))) {
    out = harness_text(value);
}

// Fills a pointer, smart or not.
template <class Item, class T> void fill(Optional<Item>, Value value, T &out, Rank<0>) {
    if (harness_is_null(value)) return;
    auto item = new typename Plain<decltype(*out)>::Type();
    harness_driver::read(Item(), value, *item);
    out = T(item);
}

template <class Shape, class T, class = decltype(Shape::sides)>
void fill(Shape, Value slots, T &out, Best) {
    typedef typename Plain<decltype(*out)>::Type Node;
    out = T(static_cast<Node *>(harness_read_nodes(slots, &Nodes<Shape, Node>::made)));
}

template <class Kind, class T> void read(Kind, Value value, T &out) {
    harness_driver::fill(Kind(), value, out, Best());
}

template <class... T> struct Parameters {};

template <class T> struct Lent { typedef T &Type; };
template <class T> struct Lent<T &&> { typedef T &&Type; };

template <int I, class P> struct Argument;
template <int I, class First, class... Rest>
struct Argument<I, Parameters<First, Rest...>> : Argument<I - 1, Parameters<Rest...>> {};
template <class T, class... Rest> struct Argument<0, Parameters<T, Rest...>> {
    typedef typename Plain<T>::Type Stored;

    // The argument is never destroyed, since an object may keep a reference to it.
    template <class Kind> static Stored &from(Kind, Value value) {
        auto stored = new Stored();
        harness_driver::read(Kind(), value, *stored);
        return *stored;
    }
    static T &&give(Stored &stored) { return static_cast<T &&>(stored); }
    // A parameter that is no reference gets a copy, so the argument can be looked at afterwards.
    static typename Lent<T>::Type lend(Stored &stored) {
        return static_cast<typename Lent<T>::Type>(stored);
    }
};

// `wanted` is the exercise's type in the descriptor: it tells a list of chars from a string.
template <class T> void write(T &value, const char *wanted);

inline const char *inside(const char *wanted) { return wanted + (*wanted == '['); }
inline bool is_node(const char *wanted) { return *wanted == 'N' || *wanted == 'T'; }
inline bool is_whole(const char *wanted) { return *wanted == 'i' || *wanted == 'l'; }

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
    else if (sizeof(T) == 1 && (*wanted == 'c' || (Is<T>::character && !is_whole(wanted))))
        harness_write_text(&letter, 1);
    else if (static_cast<T>(whole) != number) harness_write_other("a number too large for a long");
    else if (number < T()) harness_write_signed(whole);
    else harness_write_unsigned(whole);
}

inline void send(const char *string, const char *, Rank<8>) { harness_write_string(string); }
inline void send(char *string, const char *, Rank<8>) { harness_write_string(string); }

template <class T, class = char[sizeof(T)]> void send(T *pointer, const char *wanted, Rank<7>) {
    harness_hold(pointer);
    if (!pointer && is_node(wanted)) harness_open("["), harness_close("]");
    else if (!pointer) harness_write_null();
    else if (is_node(wanted) || wanted[-1] == '?') harness_driver::write(*pointer, wanted);
    else harness_write_other("a pointer");
}

template <class T> void send(T *, const char *, Rank<6>) { harness_write_other("a pointer"); }

template <class Shape, class T>
auto send_nodes(Shape, T &node, Best)
    -> decltype(Shape::link(node, 0), void(harness_driver::number_in(node, Best()) * 1)) {
    harness_write_nodes(&node, &Nodes<Shape, typename Plain<T>::Type>::seen);
}

template <class Shape, class T> void send_nodes(Shape, T &, Rank<0>) {
    harness_write_other("an object");
}

template <class T, class = typename T::mapped_type> void send(T &map, const char *wanted, Rank<6>) {
    bool is_map = *wanted == '{';
    harness_open("{\"map\":[");
    for (auto &&pair : map) {
        harness_open("[");
        harness_driver::write(pair.first, wanted + is_map);
        harness_driver::write(pair.second, wanted + 2 * is_map);
        harness_close("]");
    }
    harness_close("]}");
}

template <class T> harness_size count(T &range) {
    harness_size length = 0;
    for (auto at = range.begin(); at != range.end(); ++at) length++;
    return length;
}

template <class T> void write_items(T &range, const char *wanted) {
    if (is_node(wanted)) return harness_write_other("a container instead of nodes");
    harness_open("[");
    for (auto &&item : range) harness_driver::write(item, inside(wanted));
    harness_close("]");
}

template <class T>
auto send(T &chars, const char *wanted, Rank<5>) ->
    typename When<Is<typename Plain<decltype(*chars.begin())>::Type>::character>::Then {
    if (wanted[0] == '[' && (wanted[1] == 'c' || is_whole(wanted + 1)))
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

// Writes an optional or a smart pointer.
template <class T>
auto send(T &holder, const char *wanted, Rank<3>) -> decltype(void(holder.operator->())) {
    if (holder) harness_driver::write(*holder, wanted);
    else harness_write_null();
}

template <template <class...> class Tuple, class... T>
void write_fields(const Tuple<T...> &tuple, const char *wanted) {
    if (is_node(wanted)) return harness_write_other("a tuple instead of nodes");
    harness_open("[");
    Fields<0, sizeof...(T)>::write(tuple, inside(wanted));
    harness_close("]");
}

template <class T>
auto send(T &tuple, const char *wanted, Rank<2>) -> decltype(void(get<0>(tuple))) {
    harness_driver::write_fields(tuple, wanted);
}

template <class T, class = typename When<!__is_class(T)>::Then>
auto send(T &number, const char *wanted, Rank<1>) -> decltype(void(number * 1)) {
    harness_driver::write_number(number, wanted);
}

// Writes an item of a vector<bool>.
template <class T>
auto send(T &bit, const char *, Rank<1>) -> decltype(void(bit.operator bool())) {
    harness_write_bool(static_cast<bool>(bit));
}

template <class T> void send(T &object, const char *wanted, Rank<0>) {
    if (*wanted == 'N') harness_driver::send_nodes(Chain(), object, Best());
    else if (*wanted == 'T') harness_driver::send_nodes(Tree(), object, Best());
    else harness_write_other("an object");
}

template <class T> void write(T &value, const char *wanted) {
    harness_driver::send(value, wanted + (*wanted == '?'), Best());
}

template <int I, int N> template <class T> void Fields<I, N>::write(T &tuple, const char *wanted) {
    harness_driver::write(get<I>(tuple), wanted);
    Fields<I + 1, N>::write(tuple, wanted);
}

// Holds an object that is made only to call a method on, so that it is not taken for a leak.
template <class T> T *held(T *object) {
    harness_hold(object);
    return object;
}

// Destroys the object of a class exercise. Only a search for leaks does so.
template <class T> void destroy() { delete static_cast<T *>(harness_object); }
template <class T> void keep(T *object) {
    harness_object = object;
#ifdef HARNESS_SEEKS_LEAKS
    harness_release = destroy<T>;
#endif
}

// `finish((call(), Reply()))` takes a call of any type: after a void one, the comma is the built-in
// operator.
struct Reply {};
struct Written {};

template <class T> Written operator,(T &&value, Reply) {
    harness_returned();
    harness_driver::write(value, harness_result_type());
    return Written();
}

inline void finish(Written) {}
inline void finish(Reply) { harness_returned_void(); }

template <class T> void show_watched(T &argument) {
    harness_watched();
    harness_driver::write(argument, harness_watched_type());
}

}

struct harness_pointer {
    void *address;
    template <class T> operator T *() const { return static_cast<T *>(address); }
};
#define HARNESS_POINTER(address) (harness_pointer{address})
#define HARNESS_NODES(name, Shape, Node, field) \
    static const harness_nodes &name = harness_driver::Nodes<harness_driver::Shape, Node>::made;
