// MinGW-w64's GCC frees a thread's thread_local objects before it runs their destructors (its bug 83562).
// The linker's --wrap sends the registration of those destructors here. They are run from a key of the
// thread that is older than the key which frees the objects, and so has its turn first.
#include <pthread.h>

namespace {

struct ThreadDestructor {
    void (*destroy)(void*);
    void* object;
    ThreadDestructor* earlier;
};

pthread_key_t destructorsKey;

void runThreadDestructors(void* latest) {
    for (auto* next = static_cast<ThreadDestructor*>(latest); next != nullptr;) {
        const ThreadDestructor destructor = *next;
        delete next;
        destructor.destroy(destructor.object);
        next = destructor.earlier;
    }
}

[[gnu::constructor(101)]] void makeDestructorsKey() {
    pthread_key_create(&destructorsKey, runThreadDestructors);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the linker gives it this name
extern "C" int __wrap___cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*module*/) {
    auto* earlier = static_cast<ThreadDestructor*>(pthread_getspecific(destructorsKey));
    return pthread_setspecific(destructorsKey, new ThreadDestructor{destroy, object, earlier});
}
