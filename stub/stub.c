// What a compact executable starts as, and a JVM app's on Windows. It unpacks the files that it carries
// into the app's cache, once, and starts the first. docs/executable-formats.md gives the payload's layout.
//
// The parts of this file: shared types, each system's calls, unpacking, the cache, and the start.

#define _GNU_SOURCE
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zstd.h>

// It holds the build's digest and then this file's path, which the bootstrap makes process.execPath.
#define OWN_PATH_VARIABLE "JPKG_COMPACT"
// No file of an app has this at the start of its name.
#define DRAFT_PREFIX ".jpkg-draft-"

enum {
  // The date of each file that jpkg writes into a cache. Whoever changes one gives it another.
  STAMP = 499162500,
  MOST_CACHES = 5,
  VERSION_DIGITS = 20,
  MOST_THREADS = 8,
  // Another start may have been suspended while it unpacks.
  LOCK_PATIENCE_MS = 30000,
  PAUSE_MS = 10,
};

// 0, one of the system's codes, or one of these.
typedef int Error;
enum { NOT_PRIVATE = -1, NO_PROGRAMS = -2, DAMAGED = -3 };

typedef struct {
  const uint8_t *start;
  size_t size;
} Bytes;

// Empty if it is unknown or too long, and no call accepts that.
typedef struct {
  char text[4096];
} Path;

typedef void Visit(const Path *folder, const char *name, void *context);

static const char DAMAGE[] = "This executable is damaged or cut short: download it again.\n";

static _Noreturn void fail(const char *message);

__attribute__((format(printf, 1, 2))) static Path path_of(const char *format, ...) {
  Path path;
  va_list values;
  va_start(values, format);
  if ((size_t)vsnprintf(path.text, sizeof path.text, format, values) >= sizeof path.text) path.text[0] = 0;
  va_end(values);
  return path;
}

static Path join(const Path *folder, const char *name) {
  return folder->text[0] ? path_of("%s/%s", folder->text, name) : *folder;
}

#ifdef _WIN32 // ---------------------------------------------------------------------------------

#include <windows.h>

#include <io.h>
#include <shlobj.h>

#define NO_MEMORY ERROR_NOT_ENOUGH_MEMORY
typedef HANDLE File;

typedef struct {
  wchar_t text[4096];
} Wide;

static const uint64_t TICKS = 10000000, SECONDS_BEFORE_1970 = 11644473600;

static Wide wide(const char *text) {
  Wide result;
  if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, result.text, ARRAYSIZE(result.text))) result.text[0] = 0;
  return result;
}

// Only with this prefix does Windows take a path of more than about 250 letters.
static Wide wide_path(const Path *path) {
  Wide given = wide(path->text), full = {L"\\\\?\\"};
  DWORD length = GetFullPathNameW(given.text, ARRAYSIZE(full.text) - 4, full.text + 4, NULL);
  return length > 240 && full.text[5] == L':' ? full : given;
}

static Path narrow(const wchar_t *text) {
  Path result;
  if (!text || !WideCharToMultiByte(CP_UTF8, 0, text, -1, result.text, sizeof result.text, NULL, NULL)) result.text[0] = 0;
  return result;
}

static Error error_unless(BOOL succeeded) { return succeeded ? 0 : (Error)GetLastError(); }

static bool is_missing(Error error) { return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND; }

static Path system_words(Error error) {
  Wide words = {0};
  DWORD how = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  FormatMessageW(how, NULL, (DWORD)error, 0, words.text, ARRAYSIZE(words.text), NULL);
  return path_of("%s(error %d)", narrow(words.text).text, error);
}

// Few starts need these libraries, and to load them would slow every one.
static void *library_function(const wchar_t *library, const char *name) {
  return (void *)GetProcAddress(LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32), name);
}

// An app with no console, which a person has started. Services run in session 0, where nobody would close a box.
static bool is_windowed(void) {
  const IMAGE_DOS_HEADER *file = (const IMAGE_DOS_HEADER *)GetModuleHandleW(NULL);
  const IMAGE_NT_HEADERS *headers = (const IMAGE_NT_HEADERS *)((const char *)file + file->e_lfanew);
  DWORD session = 0;
  ProcessIdToSessionId(GetCurrentProcessId(), &session);
  return headers->OptionalHeader.Subsystem == IMAGE_SUBSYSTEM_WINDOWS_GUI && session != 0;
}

static void fail(const char *message) {
  typedef int WINAPI Show(HWND, const wchar_t *, const wchar_t *, UINT);
  HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
  Wide text = wide(message);
  DWORD count;
  bool is_written = WriteConsoleW(stream, text.text, (DWORD)wcslen(text.text), &count, NULL) ||
                    WriteFile(stream, message, (DWORD)strlen(message), &count, NULL);
  Show *show = !is_written && is_windowed() ? library_function(L"user32.dll", "MessageBoxW") : NULL;
  if (show) show(NULL, text.text, NULL, MB_ICONERROR);
  ExitProcess(1);
}

static Bytes find_payload(void) {
  HRSRC resource = FindResourceW(NULL, L"JPKG_COMPACT", (LPCWSTR)RT_RCDATA);
  if (!resource) fail(DAMAGE);
  return (Bytes){LockResource(LoadResource(NULL, resource)), SizeofResource(NULL, resource)};
}

// For a start with no environment.
static Path ask_for_local_folder(void) {
  typedef HRESULT WINAPI Ask(HWND, int, HANDLE, DWORD, wchar_t *);
  Ask *ask = library_function(L"shell32.dll", "SHGetFolderPathW");
  Wide folder;
  return narrow(ask && ask(NULL, CSIDL_LOCAL_APPDATA, NULL, 0, folder.text) == S_OK ? folder.text : NULL);
}

static int list_caches(Path *caches) {
  Path named = narrow(_wgetenv(L"JPKG_APP_CACHE")), local = narrow(_wgetenv(L"LOCALAPPDATA"));
  if (!local.text[0]) local = ask_for_local_folder();
  Path profile = narrow(_wgetenv(L"USERPROFILE")), temporary = narrow(_wgetenv(L"TEMP"));
  size_t length = strlen(profile.text);
  int count = 0;
  if (named.text[0]) caches[count++] = named;
  if (local.text[0]) caches[count++] = join(&local, "jpkg-apps");
  // A service's temporary folder is everyone's.
  if (length > 0 && _strnicmp(temporary.text, profile.text, length) == 0 && temporary.text[length] == '\\') {
    caches[count++] = join(&temporary, "jpkg-apps-user");
  }
  return count;
}

static bool examine(const Path *path, WIN32_FILE_ATTRIBUTE_DATA *facts) {
  return GetFileAttributesExW(wide_path(path).text, GetFileExInfoStandard, facts);
}

static double seconds_of(FILETIME time) {
  return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / (double)TICKS - (double)SECONDS_BEFORE_1970;
}

static double modified(const Path *path) {
  WIN32_FILE_ATTRIBUTE_DATA facts;
  return examine(path, &facts) ? seconds_of(facts.ftLastWriteTime) : 0;
}

static bool is_whole(const Path *program, uint64_t size) {
  WIN32_FILE_ATTRIBUTE_DATA facts;
  return examine(program, &facts) && seconds_of(facts.ftLastWriteTime) == STAMP &&
         ((uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow) == size;
}

// The folders of a user's profile are private as Windows makes them.
static bool is_private(const Path *folder) {
  WIN32_FILE_ATTRIBUTE_DATA facts;
  return examine(folder, &facts) && (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

static bool is_link(const Path *path) { return GetFileAttributesW(wide_path(path).text) & FILE_ATTRIBUTE_REPARSE_POINT; }

static Error make_folder(const Path *folder) {
  Error error = error_unless(CreateDirectoryW(wide_path(folder).text, NULL));
  return is_private(folder) ? 0 : error;
}

static void mark_used(const Path *folder) {
  DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(wide_path(folder).text, FILE_WRITE_ATTRIBUTES, shared, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  SetFileTime(handle, NULL, NULL, &now);
  CloseHandle(handle);
}

static void each_name(const Path *folder, Visit *visit, void *context) {
  WIN32_FIND_DATAW found;
  Path all = join(folder, "*");
  HANDLE search = FindFirstFileW(wide_path(&all).text, &found);
  if (search == INVALID_HANDLE_VALUE) return;
  do visit(folder, narrow(found.cFileName).text, context);
  while (FindNextFileW(search, &found));
  FindClose(search);
}

static void remove_file(const Path *file) { DeleteFileW(wide_path(file).text); }

static void remove_folder(const Path *folder) { RemoveDirectoryW(wide_path(folder).text); }

static File lock(const Path *version) {
  HANDLE mutex = CreateMutexW(NULL, FALSE, wide(path_of("jpkg-%s", strrchr(version->text, '/') + 1).text).text);
  WaitForSingleObject(mutex, LOCK_PATIENCE_MS);
  return mutex;
}

static void unlock(File mutex) {
  ReleaseMutex(mutex);
  CloseHandle(mutex);
}

static Error create_draft(const Path *folder, uint64_t size, Path *draft, File *file) {
  *draft = join(folder, path_of(DRAFT_PREFIX "%lu", GetCurrentProcessId()).text);
  *file = CreateFileW(wide_path(draft).text, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
  LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
  return error_unless(*file != INVALID_HANDLE_VALUE && SetFilePointerEx(*file, end, NULL, FILE_BEGIN) && SetEndOfFile(*file));
}

static Error write_at(File file, Bytes bytes, uint64_t offset) {
  OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
  DWORD count;
  return error_unless(bytes.size == 0 || WriteFile(file, bytes.start, (DWORD)bytes.size, &count, &place));
}

static Error flush_and_stamp(File file) {
  uint64_t ticks = (STAMP + SECONDS_BEFORE_1970) * TICKS;
  FILETIME stamp = {(DWORD)ticks, (DWORD)(ticks >> 32)};
  return error_unless(FlushFileBuffers(file) && SetFileTime(file, NULL, NULL, &stamp));
}

static Error close_file(File file) { return error_unless(CloseHandle(file)); }

static Error move(const Path *from, const Path *to) {
  for (int waited = 0;; waited += PAUSE_MS) {
    Error error = error_unless(MoveFileExW(wide_path(from).text, wide_path(to).text, MOVEFILE_REPLACE_EXISTING));
    // A virus scanner holds a new file for a while.
    if (error != ERROR_SHARING_VIOLATION || waited >= LOCK_PATIENCE_MS) return error;
    Sleep(PAUSE_MS);
  }
}

static void *decode_frames(void *job);

static DWORD WINAPI decode_in_thread(void *job) {
  decode_frames(job);
  return 0;
}

static void decode_on_every_core(void *job) {
  HANDLE threads[MOST_THREADS];
  DWORD count = 0, cores = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  while (count + 1 < min(cores, MOST_THREADS) && (threads[count] = CreateThread(NULL, 0, decode_in_thread, job, 0, NULL))) count++;
  decode_frames(job);
  while (count > 0) WaitForSingleObject(threads[--count], INFINITE);
}

#else // -----------------------------------------------------------------------------------------

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_MEMORY ENOMEM
typedef int File;

static Error error_if(bool failed) { return failed ? errno : 0; }

static bool is_missing(Error error) { return error == ENOENT; }

static Path system_words(Error error) { return path_of("%s", strerror(error)); }

static void fail(const char *message) {
  write(STDERR_FILENO, message, strlen(message));
  _exit(1);
}

static Path variable(const char *name) {
  const char *value = getenv(name);
  return path_of("%s", value ? value : "");
}

static Path real_path(const char *path) {
  Path real;
  return realpath(path, real.text) ? real : path_of("%s", path);
}

#ifdef __APPLE__

#include <mach-o/dyld.h>
#define st_mtim st_mtimespec

extern const struct mach_header_64 _mh_execute_header;
extern uint8_t *getsectiondata(const struct mach_header_64 *, const char *segment, const char *section, unsigned long *size);

static Bytes payload_in_memory(void) {
  unsigned long size = 0;
  const uint8_t *start = getsectiondata(&_mh_execute_header, "JPKG", "__JPKG_COMPACT", &size);
  return (Bytes){start, size};
}

static Path own_path(void) {
  Path path = {0};
  uint32_t room = sizeof path.text;
  _NSGetExecutablePath(path.text, &room);
  return real_path(path.text);
}

static Path user_caches(const Path *home) { return join(home, "Library/Caches"); }

static Error reserve(File file, uint64_t size) {
  fstore_t room = {.fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = (off_t)size};
  return error_if(fcntl(file, F_PREALLOCATE, &room) < 0 && errno == ENOSPC);
}

static void begin_flush(File file, uint64_t offset, size_t size) { (void)file, (void)offset, (void)size; }

// fsync alone leaves the data in the drive's memory, but not every file system has more.
static Error flush(File file) { return error_if(fcntl(file, F_FULLFSYNC) < 0 && fsync(file) < 0); }

static bool has_capabilities(const Path *file) { return (void)file, false; }

#else

#include <elf.h>
#include <sys/auxv.h>
#include <sys/xattr.h>

// jpkg adds two program headers, in the place of this note. A file so laid out survives `strip`.
__attribute__((section(".note.room"), used, aligned(4))) static const struct {
  Elf64_Nhdr header;
  char room[4 * sizeof(Elf64_Phdr)];
} ROOM = {{.n_descsz = sizeof ROOM.room}, {0}};

static Bytes payload_in_memory(void) {
  static const char NAME[16] = "JPKG_COMPACT";
  const Elf64_Phdr *segments = (const Elf64_Phdr *)getauxval(AT_PHDR);
  for (size_t i = 0; i < getauxval(AT_PHNUM); i++) {
    const Elf64_Nhdr *note = (const Elf64_Nhdr *)segments[i].p_vaddr;
    if (segments[i].p_type == PT_NOTE && memcmp(note + 1, NAME, sizeof NAME) == 0) {
      return (Bytes){(const uint8_t *)(note + 1) + sizeof NAME, note->n_descsz};
    }
  }
  return (Bytes){0};
}

static Path own_path(void) {
  Path path = {0};
  return readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0 ? path : real_path((const char *)getauxval(AT_EXECFN));
}

static Path user_caches(const Path *home) {
  Path named = variable("XDG_CACHE_HOME");
  return named.text[0] ? named : join(home, ".cache");
}

static Error reserve(File file, uint64_t size) {
  return error_if(fallocate(file, 0, 0, (off_t)size) < 0 && (errno == ENOSPC || errno == EDQUOT));
}

// The disk then works while the other frames are decoded.
static void begin_flush(File file, uint64_t offset, size_t size) {
  sync_file_range(file, (off_t)offset, (off_t)size, SYNC_FILE_RANGE_WRITE);
}

static Error flush(File file) { return error_if(fsync(file) < 0); }

static bool has_capabilities(const Path *file) { return getxattr(file->text, "security.capability", NULL, 0) > 0; }

#endif

static void report_damage(int signal) {
  (void)signal;
  fail(DAMAGE);
}

// The caller's variables would choose the folder to run from, and exec would drop any capabilities.
static bool raises_privileges(void) {
  if (!issetugid()) return false;
  Path own = own_path();
  struct stat facts;
  return stat(own.text, &facts) < 0 || (facts.st_mode & (S_ISUID | S_ISGID)) || has_capabilities(&own);
}

static Bytes find_payload(void) {
  // What a short file lacks is still mapped, and a touch of it raises a signal. exec resets these.
  signal(SIGBUS, report_damage);
  signal(SIGSEGV, report_damage);
  signal(SIGILL, report_damage);
  if (raises_privileges()) fail("A compact executable can't run with setuid, setgid or file capabilities: use the plain form.\n");
  return payload_in_memory();
}

static int list_caches(Path *caches) {
  Path named = variable("JPKG_APP_CACHE"), home = variable("HOME"), temporary = variable("TMPDIR");
  Path own = path_of("jpkg-apps-%u", geteuid()), usual = user_caches(&home);
  struct stat facts;
  // sudo may keep HOME, and a folder of root's there would lock its owner out.
  bool is_guest = geteuid() == 0 && stat(home.text, &facts) == 0 && facts.st_uid != 0;
  int count = 0;
  if (named.text[0]) caches[count++] = real_path(named.text);
  if (named.text[0]) caches[count++] = join(&named, own.text);
  if (usual.text[0] == '/' && !is_guest) caches[count++] = join(&usual, "jpkg-apps");
  if (temporary.text[0] == '/' && strcmp(temporary.text, "/tmp") != 0) caches[count++] = join(&temporary, own.text);
  caches[count++] = path_of("/tmp/%s", own.text);
  return count;
}

static double modified(const Path *path) {
  struct stat facts;
  return lstat(path->text, &facts) == 0 ? (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9 : 0;
}

static bool is_users_alone(const struct stat *facts) { return facts->st_uid == geteuid() && !(facts->st_mode & (S_IWGRP | S_IWOTH)); }

static bool is_whole(const Path *program, uint64_t size) {
  struct stat facts;
  return lstat(program->text, &facts) == 0 && S_ISREG(facts.st_mode) && (facts.st_mode & S_IXUSR) && is_users_alone(&facts) &&
         facts.st_mtime == STAMP && (uint64_t)facts.st_size == size;
}

static Error make_folder(const Path *folder) { return error_if(mkdir(folder->text, S_IRWXU) < 0 && errno != EEXIST); }

static bool is_private(const Path *folder) {
  struct stat facts;
  return lstat(folder->text, &facts) == 0 && S_ISDIR(facts.st_mode) && is_users_alone(&facts);
}

static bool is_link(const Path *path) {
  struct stat facts;
  return lstat(path->text, &facts) == 0 && S_ISLNK(facts.st_mode);
}

static void mark_used(const Path *folder) { utimensat(AT_FDCWD, folder->text, NULL, 0); }

static void each_name(const Path *folder, Visit *visit, void *context) {
  DIR *listing = opendir(folder->text);
  if (!listing) return;
  for (struct dirent *entry; (entry = readdir(listing));) visit(folder, entry->d_name, context);
  closedir(listing);
}

static void remove_file(const Path *file) { unlink(file->text); }

static void remove_folder(const Path *folder) { rmdir(folder->text); }

static File lock(const Path *version) {
  File file = open(version->text, O_RDONLY | O_CLOEXEC);
  for (int waited = 0; flock(file, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK && waited < LOCK_PATIENCE_MS; waited += PAUSE_MS) {
    usleep(PAUSE_MS * 1000);
  }
  return file;
}

static void unlock(File file) { close(file); }

static Error create_draft(const Path *folder, uint64_t size, Path *draft, File *file) {
  struct rlimit limit;
  *draft = join(folder, DRAFT_PREFIX "XXXXXX");
  *file = mkstemp(draft->text);
  // A child that runs as another user reaches it through /proc.
  if (*file < 0 || fchmod(*file, 0755) < 0) return errno;
  if (access(draft->text, X_OK) < 0) return errno == EACCES ? NO_PROGRAMS : errno;
  // To write past the limit would end this process without a word.
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size) return EFBIG;
  return reserve(*file, size);
}

static Error write_at(File file, Bytes bytes, uint64_t offset) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t count = pwrite(file, bytes.start + done, bytes.size - done, (off_t)(offset + done));
    if (count < 0) return errno;
    done += (size_t)count;
  }
  begin_flush(file, offset, bytes.size);
  return 0;
}

static Error flush_and_stamp(File file) {
  struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = STAMP}};
  Error error = flush(file);
  return error ? error : error_if(futimens(file, times) < 0);
}

static Error close_file(File file) { return error_if(close(file) < 0); }

static Error move(const Path *from, const Path *to) { return error_if(rename(from->text, to->text) < 0); }

static void *decode_frames(void *job);

static void decode_on_every_core(void *job) {
  pthread_t threads[MOST_THREADS];
  long count = 0, cores = sysconf(_SC_NPROCESSORS_ONLN);
  while (count + 1 < cores && count + 1 < MOST_THREADS && pthread_create(&threads[count], NULL, decode_frames, job) == 0) count++;
  decode_frames(job);
  while (count > 0) pthread_join(threads[--count], NULL);
}

#endif // ----------------------------------------------------------------------------------------

enum { FRAME_SIZE = 16 << 20 };

typedef struct {
  // cppcheck-suppress unusedStructMember ; A stub only ever meets the version that it was built for.
  char magic_and_version[12];
  // Of the rest of this header, and of the plan. Each frame has a checksum of its own.
  uint32_t crc;
  uint64_t size;
  uint8_t sha256[32];
  uint64_t plan_size;
} Header;

static Header header;
// Lines that end in a zero, and start with a letter that says what they are.
static Bytes plan;
static Bytes frames;

static uint32_t crc32(const uint8_t *start, const uint8_t *end) {
  uint32_t crc = ~0u;
  for (; start < end; start++) {
    crc ^= *start;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

static void read_payload(void) {
  Bytes payload = find_payload();
  if (!payload.start || payload.size < sizeof header) fail(DAMAGE);
  memcpy(&header, payload.start, sizeof header);
  if (header.plan_size > payload.size - sizeof header) fail(DAMAGE);
  plan = (Bytes){payload.start + sizeof header, header.plan_size};
  frames = (Bytes){plan.start + plan.size, payload.size - sizeof header - plan.size};
  if (header.crc != crc32(payload.start + offsetof(Header, size), frames.start)) fail(DAMAGE);
}

// The text of the plan's next line of this kind, or of its first if `previous` is null.
static const char *next_line(char kind, const char *previous) {
  const char *line = previous ? previous + strlen(previous) + 1 : (const char *)plan.start;
  for (; line < (const char *)frames.start; line += strlen(line) + 1) {
    if (line[0] == kind) return line + 1;
  }
  return NULL;
}

// A file to make, and where it lies in what the frames decode to.
typedef struct {
  uint64_t offset, size;
  Path path;
} Member;

static Member member_of(const char *line, const Path *folder) {
  char *rest;
  Member member = {.offset = strtoull(line, &rest, 10)};
  member.size = strtoull(rest, &rest, 10);
  member.path = join(folder, rest + 1);
  return member;
}

// Several threads work on one of these. They fill the memory, or else the file.
typedef struct {
  uint8_t *memory;
  File file;
  atomic_size_t taken;
  _Atomic uint64_t written;
  _Atomic Error error;
} Job;

// Undoes what CallFilter.java has done to machine code.
#ifdef __x86_64__
#define OWN_FILTER "x86c"
static void restore_calls(uint8_t *bytes, size_t size) {
  for (uint32_t at = 0, target; at + 5 <= size; at++) {
    if ((bytes[at] & 0xFE) != 0xE8) continue;
    memcpy(&target, bytes + at + 1, 4);
    int32_t distance = (int32_t)((target - at) << 7) >> 7;
    if (bytes[at + 4] == 0 || bytes[at + 4] == 0xFF) memcpy(bytes + at + 1, &distance, 4);
    at += 4;
  }
}
#else
#define OWN_FILTER "armb"
static void restore_calls(uint8_t *bytes, size_t size) {
  for (uint32_t at = 0, word; at + 4 <= size; at += 4) {
    memcpy(&word, bytes + at, 4);
    if (word >> 26 != 0x25) continue;
    word = (word & 0xFC000000) | ((word - at / 4) & 0x03FFFFFF);
    memcpy(bytes + at, &word, 4);
  }
}
#endif

typedef struct {
  Bytes stored;
  size_t size;
  bool is_filtered;
} Frame;

static Error take_frame(Bytes *rest, Frame *frame) {
  struct {
    char filter[4];
    uint32_t size;
  } start;
  if (rest->size < sizeof start) return DAMAGED;
  memcpy(&start, rest->start, sizeof start);
  if (start.size > rest->size - sizeof start) return DAMAGED;
  frame->stored = (Bytes){rest->start + sizeof start, start.size};
  frame->size = ZSTD_getFrameContentSize(frame->stored.start, start.size);
  frame->is_filtered = memcmp(start.filter, OWN_FILTER, 4) == 0;
  *rest = (Bytes){frame->stored.start + start.size, rest->size - sizeof start - start.size};
  return frame->size <= FRAME_SIZE && (frame->is_filtered || memcmp(start.filter, "none", 4) == 0) ? 0 : DAMAGED;
}

static Error write_frame(Job *job, const Frame *frame, uint64_t offset, uint8_t *buffer) {
  if (offset + frame->size > header.size) return DAMAGED;
  if (job->memory) buffer = job->memory + offset;
  if (ZSTD_decompress(buffer, frame->size, frame->stored.start, frame->stored.size) != frame->size) return DAMAGED;
  if (frame->is_filtered) restore_calls(buffer, frame->size);
  job->written += frame->size;
  return job->memory ? 0 : write_at(job->file, (Bytes){buffer, frame->size}, offset);
}

// Each thread walks all frames, and decodes those that it is the first to take.
static void *decode_frames(void *shared) {
  Job *job = shared;
  uint8_t *buffer = malloc(FRAME_SIZE);
  Error error = buffer ? 0 : NO_MEMORY;
  Bytes rest = frames;
  uint64_t offset = 0;
  for (size_t number = 0, mine = job->taken++; rest.size > 0 && !error && !job->error; number++) {
    Frame frame = {0};
    error = take_frame(&rest, &frame);
    if (!error && number == mine) {
      error = write_frame(job, &frame, offset, buffer);
      mine = job->taken++;
    }
    offset += frame.size;
  }
  if (error) job->error = error;
  free(buffer);
  return NULL;
}

static Error decode(Job *job) {
  decode_on_every_core(job);
  return job->error ? job->error : job->written == header.size ? 0 : DAMAGED;
}

// -----------------------------------------------------------------------------------------------

enum { UNUSED_SECONDS = 30 * 24 * 60 * 60 };

static Path parent_of(const Path *path) {
  Path parent = *path;
  size_t end = strlen(parent.text);
  while (end > 0 && parent.text[end] != '/' && parent.text[end] != '\\') end--;
  parent.text[end] = 0;
  return parent;
}

static Error make_folders(const Path *folder) {
  Error error = make_folder(folder);
  Path parent = parent_of(folder);
  if (!is_missing(error) || !parent.text[0]) return error;
  error = make_folders(&parent);
  return error ? error : make_folder(folder);
}

// What lies there gets run, so a folder serves only if nobody else can write to it.
static Error claim(const Path *folder) {
  if (is_private(folder)) return 0;
  Error error = make_folders(folder);
  return error ? error : is_private(folder) ? 0 : NOT_PRIVATE;
}

// The file reaches the disk before it gets its name, so not even a power cut leaves a bad one there.
static Error publish(Error error, File file, const Path *draft, const Path *place) {
  if (!error) error = flush_and_stamp(file);
  Error on_closing = close_file(file);
  if (!error) error = on_closing ? on_closing : move(draft, place);
  remove_file(draft);
  return error;
}

// One build's folder, <cache>/<name>/<digest>, and what lies there.
typedef struct {
  const char *digest;
  Path version, files, program;
} Copy;

static Copy copy_of(const Path *app, const char *digest) {
  Copy copy = {.digest = digest, .version = join(app, digest)};
  copy.files = join(&copy.version, "files");
  copy.program = member_of(next_line('F', NULL), &copy.files).path;
  return copy;
}

static bool is_unpacked(const Copy *copy) {
  for (const char *line = NULL; (line = next_line('F', line));) {
    Member member = member_of(line, &copy->files);
    if (!is_whole(&member.path, member.size)) return false;
  }
  return true;
}

static Error write_member(const Copy *copy, const Member *member, const uint8_t *decoded) {
  Path draft, folder = parent_of(&member->path);
  Job job = {0};
  Error error = make_folders(&folder);
  if (error) return error;
  error = create_draft(&copy->files, member->size, &draft, &job.file);
  if (!error) error = decoded ? write_at(job.file, (Bytes){decoded + member->offset, member->size}, 0) : decode(&job);
  return publish(error, job.file, &draft, &member->path);
}

// Writes the files that are missing. One that is all of the payload needs no room in memory.
static Error unpack(const Copy *copy) {
  Job job = {0};
  Error error = 0;
  if (member_of(next_line('F', NULL), &copy->files).size < header.size) {
    job.memory = malloc(header.size);
    error = job.memory ? decode(&job) : NO_MEMORY;
  }
  for (const char *line = NULL; !error && (line = next_line('F', line));) {
    Member member = member_of(line, &copy->files);
    if (!is_whole(&member.path, member.size)) error = write_member(copy, &member, job.memory);
  }
  free(job.memory);
  return error;
}

static bool is_draft(const char *name) { return strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0; }

static void remove_if_draft(const Path *folder, const char *name, void *unused) {
  (void)unused;
  Path file = join(folder, name);
  if (is_draft(name)) remove_file(&file);
}

// An app may have written beside its files, and that stays.
static void remove_if_ours(const Path *folder, const char *name, void *unused) {
  Path path = join(folder, name);
  if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || is_link(&path)) return;
  if (is_draft(name) || modified(&path) == STAMP) remove_file(&path);
  if (!is_private(&path)) return;
  each_name(&path, remove_if_ours, unused);
  remove_folder(&path);
}

// The app's other builds. They stay for a month, but of those with this program only the two that ran last.
typedef struct {
  const char *own;
  double last_used[2];
} Others;

static double last_use(const Copy *copy, const char *digest, const Others *others) {
  bool is_other = strlen(digest) == VERSION_DIGITS && strcmp(digest, others->own) != 0;
  return is_other && is_private(&copy->version) && is_private(&copy->files) ? modified(&copy->version) : 0;
}

static void note_use(const Path *app, const char *digest, void *context) {
  Others *others = context;
  Copy copy = copy_of(app, digest);
  if (modified(&copy.program) == 0) return;
  double used = last_use(&copy, digest, others), *best = others->last_used;
  if (used > best[1]) best[1] = used < best[0] ? used : best[0];
  if (used > best[0]) best[0] = used;
}

static void remove_if_old(const Path *app, const char *digest, void *context) {
  Others *others = context;
  Copy copy = copy_of(app, digest);
  double used = last_use(&copy, digest, others);
  bool is_superseded = used < others->last_used[1] && modified(&copy.program) != 0;
  if (used == 0 || (!is_superseded && used > (double)(time(NULL) - UNUSED_SECONDS))) return;
  // Windows keeps a program that is running, and a JVM then needs its other files too.
  remove_file(&copy.program);
  if (modified(&copy.program) != 0) return;
  remove_if_ours(&copy.version, "files", NULL);
  remove_folder(&copy.version);
}

// The lock only saves work: without it, racing starts still each end with whole files.
static Error install(const Path *app, const Copy *copy) {
  Error error = 0;
  File held = lock(&copy->version);
  if (!is_unpacked(copy)) {
    Others others = {.own = copy->digest};
    each_name(app, note_use, &others);
    each_name(app, remove_if_old, &others);
    each_name(&copy->files, remove_if_draft, NULL);
    error = unpack(copy);
  }
  unlock(held);
  if (!error || is_unpacked(copy)) return 0;
  // A build that can't be unpacked must not count as one of the last used.
  remove_folder(&copy->files);
  remove_folder(&copy->version);
  return error;
}

#ifdef _WIN32 // ---------------------------------------------------------------------------------

// In the plan's arguments, this stands for the folder of the files. UTF-8 has no such byte.
#define FOLDER_MARK "\xFF"

typedef struct {
  wchar_t text[32768];
  size_t length;
} CommandLine;

static void add_letter(CommandLine *line, wchar_t letter) {
  if (line->length + 1 == ARRAYSIZE(line->text)) fail("The command line that starts Java is too long for Windows.\n");
  line->text[line->length++] = letter;
}

static void add_text(CommandLine *line, const wchar_t *text) {
  while (*text) add_letter(line, *text++);
}

static void add_planned(CommandLine *line, const char *text, const Wide *folder) {
  static wchar_t part[ARRAYSIZE(line->text)];
  for (;; text++) {
    int size = (int)strcspn(text, FOLDER_MARK);
    part[MultiByteToWideChar(CP_UTF8, 0, text, size, part, ARRAYSIZE(part) - 1)] = 0;
    add_text(line, part);
    if (!*(text += size)) return;
    add_text(line, folder->text);
  }
}

// java.exe expands wildcards in whatever is not quoted, so every argument is.
static void add_quoted(CommandLine *line, const wchar_t *word) {
  add_text(line, L" \"");
  for (size_t slashes = 0;; word++) {
    for (size_t i = 0; (*word == L'"' || !*word) && i < slashes; i++) add_letter(line, L'\\');
    if (!*word) break;
    if (*word == L'"') add_letter(line, L'\\');
    add_letter(line, *word);
    slashes = *word == L'\\' ? slashes + 1 : 0;
  }
  add_letter(line, L'"');
}

// java.exe reads its own path and its arguments in the ANSI code page, which may lack the letters of a
// user's name. A short name has none of them.
static Wide spelled_for_java(const Path *folder) {
  Wide full = {0}, shortened = {0};
  GetFullPathNameW(wide(folder->text).text, ARRAYSIZE(full.text), full.text, NULL);
  bool is_ascii = strlen(narrow(full.text).text) == wcslen(full.text);
  return !is_ascii && GetShortPathNameW(full.text, shortened.text, ARRAYSIZE(shortened.text)) ? shortened : full;
}

static CommandLine *java_line(const Copy *copy, const char *arguments, const char *archive) {
  static CommandLine line;
  Wide folder = spelled_for_java(&copy->files);
  const char *program = copy->program.text + strlen(copy->files.text);
  line = (CommandLine){0};
  add_planned(&line, path_of("\"" FOLDER_MARK "%s\" \"-XX:SharedArchiveFile=" FOLDER_MARK "\\%s\" ", program, archive).text, &folder);
  for (wchar_t *slash; (slash = wcschr(line.text, L'/'));) *slash = L'\\';
  add_planned(&line, arguments, &folder);
  return &line;
}

static bool succeeds(CommandLine *line) {
  static const wchar_t *const USERS_FLAGS[] = {L"JAVA_TOOL_OPTIONS", L"JDK_JAVA_OPTIONS", L"_JAVA_OPTIONS"};
  STARTUPINFOW no_streams = {.cb = sizeof no_streams, .dwFlags = STARTF_USESTDHANDLES};
  PROCESS_INFORMATION java = {0};
  DWORD code = 1;
  for (size_t i = 0; i < ARRAYSIZE(USERS_FLAGS); i++) SetEnvironmentVariableW(USERS_FLAGS[i], NULL);
  if (CreateProcessW(NULL, line->text, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &no_streams, &java)) {
    WaitForSingleObject(java.hProcess, INFINITE);
    GetExitCodeProcess(java.hProcess, &code);
  }
  // The C library still has the values that this process started with.
  for (size_t i = 0; i < ARRAYSIZE(USERS_FLAGS); i++) SetEnvironmentVariableW(USERS_FLAGS[i], _wgetenv(USERS_FLAGS[i]));
  return code == 0;
}

// Makes the class-data archive, which runs none of the app's code. If that can't be done, an empty file says so.
static void archive_classes(const Copy *copy, const Path *archive) {
  File held = lock(&copy->version);
  if (modified(archive) == 0) {
    Path name = path_of(DRAFT_PREFIX "%lu", GetCurrentProcessId()), draft = join(&copy->files, name.text);
    const char *flags = next_line('D', NULL);
    while (flags && !succeeds(java_line(copy, flags, name.text))) flags = next_line('D', flags);
    // The JVM makes it read-only.
    SetFileAttributesW(wide_path(&draft).text, FILE_ATTRIBUTE_NORMAL);
    File file = CreateFileW(wide_path(&draft).text, GENERIC_WRITE, 0, NULL, flags ? OPEN_EXISTING : CREATE_ALWAYS, 0, NULL);
    publish(0, file, &draft, archive);
  }
  unlock(held);
}

static wchar_t *prepare_java(const Copy *copy, const char *flags, wchar_t **arguments) {
  Path archive = join(&copy->files, "classes.jsa");
  if (modified(&archive) == 0) archive_classes(copy, &archive);
  CommandLine *line = java_line(copy, flags, "classes.jsa");
  while (*++arguments) add_quoted(line, *arguments);
  return line->text;
}

static wchar_t *prepare_node(const Copy *copy) {
  Wide value = wide(copy->digest);
  GetModuleFileNameW(NULL, value.text + VERSION_DIGITS, ARRAYSIZE(value.text) - VERSION_DIGITS);
  SetEnvironmentVariableW(L"" OWN_PATH_VARIABLE, value.text);
  return GetCommandLineW();
}

// The console tells the app too, which decides. To return from any other event would end both at once.
static BOOL WINAPI leave_to_the_app(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

// The C library would otherwise end the process.
static void ignore_closed_descriptor(const wchar_t *what, const wchar_t *function, const wchar_t *file, unsigned line, uintptr_t spare) {
  (void)what, (void)function, (void)file, (void)line, (void)spare;
}

// The other end of a pipe must notice when the app closes it.
static void close_pipes(void) {
  enum { MOST_DESCRIPTORS = 256 };
  _set_invalid_parameter_handler(ignore_closed_descriptor);
  for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++) {
    if (GetFileType((HANDLE)_get_osfhandle(descriptor)) == FILE_TYPE_PIPE) _close(descriptor);
  }
}

static _Noreturn void wait_for(PROCESS_INFORMATION app) {
  // Whoever kills this process means the app, but not the children that the app has detached.
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, app.hProcess);
  SetConsoleCtrlHandler(leave_to_the_app, TRUE);
  close_pipes();
  ResumeThread(app.hThread);
  // Windows won't remove a folder that any process works in.
  SetCurrentDirectoryW(L"\\");

  DWORD code = 1;
  WaitForSingleObject(app.hProcess, INFINITE);
  GetExitCodeProcess(app.hProcess, &code);
  ExitProcess(code);
}

static HANDLE inheritable(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return handle;
}

// This also hands on the descriptors from 3 up, such as Node's IPC channel.
static STARTUPINFOW as_started(void) {
  // With these flags, the shell uses the streams' fields for a hot key and a monitor.
  enum { SHELL_DATA = STARTF_USEHOTKEY | 0x400 };
  STARTUPINFOW startup;
  GetStartupInfoW(&startup);
  if (startup.dwFlags & SHELL_DATA) return startup;
  startup.dwFlags |= STARTF_USESTDHANDLES;
  startup.hStdInput = inheritable(STD_INPUT_HANDLE);
  startup.hStdOutput = inheritable(STD_OUTPUT_HANDLE);
  startup.hStdError = inheritable(STD_ERROR_HANDLE);
  return startup;
}

#define main wmain
typedef wchar_t *Argument;

// Windows has no exec, so this process stays as the app's parent.
static Error launch(const Copy *copy, Argument *arguments) {
  const char *java_flags = next_line('J', NULL);
  wchar_t *line = java_flags ? prepare_java(copy, java_flags, arguments) : prepare_node(copy);
  Wide program = wide_path(&copy->program);
  STARTUPINFOW startup = as_started();
  PROCESS_INFORMATION app;
  // Where this process has no console, Windows would open one for the app.
  DWORD how = CREATE_SUSPENDED | (GetConsoleCP() == 0 ? DETACHED_PROCESS : 0);
  if (CreateProcessW(java_flags ? NULL : program.text, line, NULL, NULL, TRUE, how, NULL, NULL, &startup, &app)) wait_for(app);
  Error error = (Error)GetLastError();
  return error == ERROR_ACCESS_DISABLED_BY_POLICY ? NO_PROGRAMS : error;
}

#else // -----------------------------------------------------------------------------------------

typedef char *Argument;

static Error launch(const Copy *copy, Argument *arguments) {
  setenv(OWN_PATH_VARIABLE, path_of("%s%s", copy->digest, own_path().text).text, true);
  execv(copy->program.text, arguments);
  return errno == EACCES || errno == EPERM ? NO_PROGRAMS : errno;
}

#endif // ----------------------------------------------------------------------------------------

// A cleaner may take a folder away between any two steps.
enum { TRIES = 5 };

static Path words_for(Error error) {
  if (error == NOT_PRIVATE) return path_of("it is no folder that only this user can write to");
  return error == NO_PROGRAMS ? path_of("programs may not run from there") : system_words(error);
}

// Returns only if this cache can't serve.
static Error start_from(const Path *cache, const char *name, Argument *arguments) {
  char digest[VERSION_DIGITS + 1];
  for (int i = 0; i < VERSION_DIGITS / 2; i++) snprintf(digest + 2 * i, 3, "%02x", header.sha256[i]);
  Path app = join(cache, name);
  Copy copy = copy_of(&app, digest);

  const Path *folders[] = {cache, &app, &copy.version, &copy.files};
  Error error = 0;
  for (size_t i = 0; i < sizeof folders / sizeof *folders && !error; i++) error = claim(folders[i]);
  if (error) return error;
  mark_used(&copy.version);
  if (!is_unpacked(&copy) && (error = install(&app, &copy))) return error;

  error = launch(&copy, arguments);
  if (error == NO_PROGRAMS || modified(&copy.program) == 0) return error;
  // No other cache would help.
  const char *hint = is_missing(error) ? "It needs another C library than this system's: get the build for this system.\n" : "";
  fail(path_of("%s: can't start %s: %s\n%s", name, copy.program.text, words_for(error).text, hint).text);
}

int main(int count, Argument *arguments) {
  (void)count;
  read_payload();
  const char *name = next_line('N', NULL);
  Path caches[MOST_CACHES], reasons = {0};
  for (int i = 0, last = list_caches(caches); i < last; i++) {
    Error error = start_from(&caches[i], name, arguments);
    for (int tries = 1; is_missing(error) && tries < TRIES; tries++) error = start_from(&caches[i], name, arguments);
    if (error == DAMAGED) fail(DAMAGE);
    reasons = path_of("%s  %.400s: %s\n", reasons.text, caches[i].text, words_for(error).text);
  }
  unsigned megabytes = (unsigned)(header.size / 1000000 + 1);
  const char *fix = "Set JPKG_APP_CACHE to a folder of your own, where programs may run";
  fail(path_of("%s: found no folder to unpack itself into.\n%s%s and %u MB are free.\n", name, reasons.text, fix, megabytes).text);
}
