// This is linked if an entry may raise. It reports what was thrown, and what its class inherits
// from.
#include <cstddef>
#include <cstring>
#include <cxxabi.h>
#include <exception>
#include <string>
#include <typeinfo>

#include "wire.h"

namespace {

// These structs follow a `type_info` in memory, by the Itanium ABI. Only GCC's library declares
// them.
struct OneBase { const std::type_info *base; };
struct Pointer { unsigned flags; const std::type_info *target; };
struct ManyBases {
    unsigned flags, count;
    struct Base { const std::type_info *type; std::ptrdiff_t offset; } first;
};

template <class Details> const Details *details(const std::type_info &type, const char *kind) {
    bool fits = std::strstr(typeid(type).name(), kind);
    return fits ? reinterpret_cast<const Details *>(&type + 1) : nullptr;
}

std::string full_name(const std::type_info &type) {
    const char *name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    return name ? name : type.name();
}

std::string bare_name(const std::type_info &type) {
    std::string name = full_name(type);
    name = name.substr(0, name.find('<'));
    name = name.substr(name.rfind(':') + 1);
    return name == "basic_string" ? "string" : name;
}

void write_kinds(const std::type_info &type) {
    if (type == typeid(const char *)) return harness_write_string("string");
    if (auto pointer = details<Pointer>(type, "__pointer_type_info"))
        return write_kinds(*pointer->target);
    harness_write_string(bare_name(type).c_str());
    if (auto one = details<OneBase>(type, "__si_class_type_info")) write_kinds(*one->base);
    if (auto many = details<ManyBases>(type, "__vmi_class_type_info"))
        for (unsigned i = 0; i < many->count; i++) write_kinds(*(&many->first)[i].type);
}

std::string current_message() {
    try {
        throw;
    } catch (const std::exception &error) {
        return error.what();
    } catch (const std::exception *error) {
        return error ? error->what() : "";
    } catch (const std::string &text) {
        return text;
    } catch (const char *text) {
        return text ? text : "";
    } catch (...) {
        return "";
    }
}

}

void harness_catch(void (*entry)(void), const char *accidents) {
    try {
        entry();
    } catch (...) {
        const std::type_info &type = *abi::__cxa_current_exception_type();
        std::string message = current_message();
        bool is_accident = full_name(type).compare(0, 5, "std::") == 0 &&
                           std::strstr(accidents, (" " + bare_name(type) + " ").c_str());
        // A function may let the error of `stoi` or the like through on purpose, to refuse a text.
        bool is_bad_number = bare_name(type) == "invalid_argument" && message.compare(0, 3, "sto") == 0;
        if (is_accident && !is_bad_number) throw;
        harness_raised();
        harness_open("{\"kinds\":[");
        write_kinds(type);
        harness_close("]");
        harness_open("\"message\":");
        harness_write_text(message.data(), message.size());
        harness_close("}");
    }
}
