// What a libstdc++ and a libgcc that were built for glibc miss in musl. It is compiled with glibc's headers.
#include <ctype.h>
#include <locale.h>
#include <pthread.h>
#include <time.h>

// libstdc++ reads its character tables straight out of a locale, so it gets one in glibc's layout.
static struct __locale_struct c_locale;

locale_t __newlocale(int categories, const char *name, locale_t base) {
  c_locale.__ctype_b = *__ctype_b_loc();
  c_locale.__ctype_tolower = *__ctype_tolower_loc();
  c_locale.__ctype_toupper = *__ctype_toupper_loc();
  return &c_locale;
}

locale_t __duplocale(locale_t locale) {
  return locale;
}

void __freelocale(locale_t locale) {}

size_t __strftime_l(char *text, size_t size, const char *format, const struct tm *time, locale_t locale) {
  return strftime(text, size, format, time);
}

// Where this name is missing, both libraries take the program to have one thread, and lock nothing.
int __pthread_key_create(pthread_key_t *key, void (*destructor)(void *)) {
  return pthread_key_create(key, destructor);
}

// musl doesn't see libgcc's own, which have a hidden version. Zeros say that the CPU has no extensions.
unsigned int __cpu_model[4];

int __cpu_indicator_init(void) {
  return 0;
}
