// What a compact executable starts as. It unpacks the plain executable that it carries into the
// app's cache, once, and starts that. docs/executable-formats.md gives the payload's layout.
//
// The file has three parts: what all systems share, then each system's calls, then the steps.

#define _GNU_SOURCE
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zstd.h>

// The bootstrap takes process.execPath from this variable, and removes it.
#define OWN_PATH_VARIABLE "JPKG_COMPACT"
#define DRAFT_PREFIX "draft-"

enum {
  // The date of each file that jpkg writes into a cache. Whoever changes one gives it another.
  STAMP = 499162500,
  MOST_CACHES = 5,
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

#define PROGRAM_SUFFIX ".exe"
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

static void fail(const char *message) {
  HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
  Wide text = wide(message);
  DWORD count;
  if (!WriteConsoleW(stream, text.text, (DWORD)wcslen(text.text), &count, NULL)) {
    WriteFile(stream, message, (DWORD)strlen(message), &count, NULL);
  }
  ExitProcess(1);
}

static Bytes find_payload(void) {
  HRSRC resource = FindResourceW(NULL, L"JPKG_COMPACT", (LPCWSTR)RT_RCDATA);
  if (!resource) fail(DAMAGE);
  return (Bytes){LockResource(LoadResource(NULL, resource)), SizeofResource(NULL, resource)};
}

static int list_caches(Path *caches) {
  Path named = narrow(_wgetenv(L"JPKG_APP_CACHE")), local = narrow(_wgetenv(L"LOCALAPPDATA"));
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
  return GetFileAttributesExW(wide(path->text).text, GetFileExInfoStandard, facts);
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

static Error make_folder(const Path *folder) {
  Error error = error_unless(CreateDirectoryW(wide(folder->text).text, NULL));
  return modified(folder) != 0 ? 0 : error;
}

// The folders of a user's profile are private as Windows makes them.
static bool is_private(const Path *folder) { return modified(folder) != 0; }

static void mark_used(const Path *folder) {
  DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(wide(folder->text).text, FILE_WRITE_ATTRIBUTES, shared, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  SetFileTime(handle, NULL, NULL, &now);
  CloseHandle(handle);
}

static void each_name(const Path *folder, Visit *visit, void *context) {
  WIN32_FIND_DATAW found;
  HANDLE search = FindFirstFileW(wide(join(folder, "*").text).text, &found);
  if (search == INVALID_HANDLE_VALUE) return;
  do visit(folder, narrow(found.cFileName).text, context);
  while (FindNextFileW(search, &found));
  FindClose(search);
}

static void remove_file(const Path *file) { DeleteFileW(wide(file->text).text); }

static void remove_folder(const Path *folder) { RemoveDirectoryW(wide(folder->text).text); }

static File lock(const Path *folder) {
  // A mutex's name can't hold a backslash, and the end of the path tells versions apart.
  const char *end = strrchr(folder->text, '\\');
  HANDLE mutex = CreateMutexW(NULL, FALSE, wide(end ? end + 1 : folder->text).text);
  WaitForSingleObject(mutex, LOCK_PATIENCE_MS);
  return mutex;
}

static void unlock(File mutex) {
  ReleaseMutex(mutex);
  CloseHandle(mutex);
}

static Error create_draft(const Path *folder, uint64_t size, Path *draft, File *file) {
  *draft = join(folder, path_of(DRAFT_PREFIX "%lu", GetCurrentProcessId()).text);
  *file = CreateFileW(wide(draft->text).text, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
  LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
  return error_unless(*file != INVALID_HANDLE_VALUE && SetFilePointerEx(*file, end, NULL, FILE_BEGIN) && SetEndOfFile(*file));
}

static Error write_at(File file, Bytes bytes, uint64_t offset) {
  OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
  DWORD count;
  return error_unless(WriteFile(file, bytes.start, (DWORD)bytes.size, &count, &place));
}

static Error flush_and_stamp(File file) {
  uint64_t ticks = (STAMP + SECONDS_BEFORE_1970) * TICKS;
  FILETIME stamp = {(DWORD)ticks, (DWORD)(ticks >> 32)};
  return error_unless(FlushFileBuffers(file) && SetFileTime(file, NULL, NULL, &stamp));
}

static Error close_file(File file) { return error_unless(CloseHandle(file)); }

static Error move(const Path *from, const Path *to) {
  for (int waited = 0;; waited += PAUSE_MS) {
    Error error = error_unless(MoveFileExW(wide(from->text).text, wide(to->text).text, MOVEFILE_REPLACE_EXISTING));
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

// The console tells the app too, which decides. To return from any other event would end both at once.
static BOOL WINAPI leave_to_the_app(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

// Windows has no exec, so this process waits for the app, and takes it along if it is killed.
static Error start(const Path *program, char **arguments) {
  (void)arguments;
  Wide own = {0};
  GetModuleFileNameW(NULL, own.text, ARRAYSIZE(own.text));
  SetEnvironmentVariableW(L"" OWN_PATH_VARIABLE, own.text);

  // This also hands on the descriptors from 3 up, such as Node's IPC channel.
  STARTUPINFOW startup;
  GetStartupInfoW(&startup);
  PROCESS_INFORMATION app;
  if (!CreateProcessW(wide(program->text).text, GetCommandLineW(), NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &app)) {
    Error error = (Error)GetLastError();
    return error == ERROR_ACCESS_DISABLED_BY_POLICY ? NO_PROGRAMS : error;
  }
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, app.hProcess);
  SetConsoleCtrlHandler(leave_to_the_app, TRUE);
  ResumeThread(app.hThread);
  // Windows won't remove a folder that any process works in.
  SetCurrentDirectoryW(L"\\");

  DWORD code = 1;
  WaitForSingleObject(app.hProcess, INFINITE);
  GetExitCodeProcess(app.hProcess, &code);
  ExitProcess(code);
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

#define PROGRAM_SUFFIX ""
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

#else

#include <elf.h>
#include <sys/auxv.h>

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

#endif

static void report_damage(int signal) {
  (void)signal;
  fail(DAMAGE);
}

static Bytes find_payload(void) {
  // What a short file lacks is still mapped, and a touch of it raises a signal. exec resets these.
  signal(SIGBUS, report_damage);
  signal(SIGSEGV, report_damage);
  signal(SIGILL, report_damage);
  // The caller's variables choose the folder, and exec would drop the capabilities.
  if (issetugid()) fail("A compact executable can't run with setuid, setgid or file capabilities: use the plain form.\n");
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

static void mark_used(const Path *folder) { utimensat(AT_FDCWD, folder->text, NULL, 0); }

static void each_name(const Path *folder, Visit *visit, void *context) {
  DIR *listing = opendir(folder->text);
  if (!listing) return;
  for (struct dirent *entry; (entry = readdir(listing));) visit(folder, entry->d_name, context);
  closedir(listing);
}

static void remove_file(const Path *file) { unlink(file->text); }

static void remove_folder(const Path *folder) { rmdir(folder->text); }

static File lock(const Path *folder) {
  File file = open(folder->text, O_RDONLY | O_CLOEXEC);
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
  return error_if(fsync(file) < 0 || futimens(file, times) < 0);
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

static Error start(const Path *program, char **arguments) {
  setenv(OWN_PATH_VARIABLE, own_path().text, true);
  execv(program->text, arguments);
  return errno == EACCES || errno == EPERM ? NO_PROGRAMS : errno;
}

#endif // ----------------------------------------------------------------------------------------

enum {
  VERSION_DIGITS = 20,
  FRAME_SIZE = 16 << 20,
  UNUSED_SECONDS = 30 * 24 * 60 * 60,
  // A cleaner may take a folder away between any two steps.
  TRIES = 5,
};

typedef struct {
  char magic[8];
  uint32_t format;
  // Of the rest of this header. Each frame has a checksum of its own.
  uint32_t crc;
  uint64_t size;
  uint8_t sha256[32];
  char name[256];
} Header;

static Header header;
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
  if (header.crc != crc32((const uint8_t *)&header.size, (const uint8_t *)(&header + 1))) fail(DAMAGE);
  frames = (Bytes){payload.start + sizeof header, payload.size - sizeof header};
}

// Several threads work on one of these.
typedef struct {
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
  uint32_t *words = (uint32_t *)bytes;
  for (uint32_t i = 0; i < size / 4; i++) {
    if (words[i] >> 26 == 0x25) words[i] = (words[i] & 0xFC000000) | ((words[i] - i) & 0x03FFFFFF);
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
  if (ZSTD_decompress(buffer, frame->size, frame->stored.start, frame->stored.size) != frame->size) return DAMAGED;
  if (frame->is_filtered) restore_calls(buffer, frame->size);
  job->written += frame->size;
  return write_at(job->file, (Bytes){buffer, frame->size}, offset);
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

// The file reaches the disk before it gets its name, so not even a power cut leaves a bad one there.
static Error unpack(const Path *folder, const Path *program) {
  Path draft;
  Job job = {0};
  Error error = create_draft(folder, header.size, &draft, &job.file);
  if (!error) {
    decode_on_every_core(&job);
    error = job.error ? job.error : job.written == header.size ? flush_and_stamp(job.file) : DAMAGED;
  }
  Error on_closing = close_file(job.file);
  if (!error) error = on_closing ? on_closing : move(&draft, program);
  remove_file(&draft);
  return error;
}

static void remove_if_draft(const Path *folder, const char *name, void *unused) {
  (void)unused;
  Path file = join(folder, name);
  if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0 && strcmp(name, path_of("%s" PROGRAM_SUFFIX, header.name).text) != 0) {
    remove_file(&file);
  }
}

// The paths of one version's copy: <cache>/<name>/<digest>/compact/<name>.
typedef struct {
  Path version, folder, program;
} Copy;

static Copy copy_of(const Path *app, const char *version) {
  Copy copy;
  copy.version = join(app, version);
  copy.folder = join(&copy.version, "compact");
  copy.program = join(&copy.folder, path_of("%s" PROGRAM_SUFFIX, header.name).text);
  return copy;
}

// The app's versions other than this one. The two that were started last are kept.
typedef struct {
  const char *own;
  double last_used[2];
} Others;

static double last_use(const Copy *copy, const char *version, const Others *others) {
  bool is_other = strlen(version) == VERSION_DIGITS && strcmp(version, others->own) != 0;
  return is_other && is_private(&copy->version) && is_private(&copy->folder) ? modified(&copy->version) : 0;
}

static void note_use(const Path *app, const char *version, void *context) {
  Others *others = context;
  Copy copy = copy_of(app, version);
  double used = last_use(&copy, version, others), *best = others->last_used;
  if (used > best[1]) best[1] = used < best[0] ? used : best[0];
  if (used > best[0]) best[0] = used;
}

static void remove_if_old(const Path *app, const char *version, void *context) {
  Others *others = context;
  Copy copy = copy_of(app, version);
  double used = last_use(&copy, version, others);
  if (used == 0 || (used >= others->last_used[1] && used > (double)(time(NULL) - UNUSED_SECONDS))) return;
  each_name(&copy.folder, remove_if_draft, NULL);
  remove_file(&copy.program);
  remove_folder(&copy.folder);
  remove_folder(&copy.version);
}

// The lock only saves work: without it, racing starts still each end with a whole file.
static Error install(const Path *app, const char *version, const Copy *copy) {
  Error error = 0;
  File held = lock(&copy->folder);
  if (!is_whole(&copy->program, header.size)) {
    Others others = {.own = version};
    each_name(app, note_use, &others);
    each_name(app, remove_if_old, &others);
    each_name(&copy->folder, remove_if_draft, NULL);
    error = unpack(&copy->folder, &copy->program);
  }
  unlock(held);
  if (is_whole(&copy->program, header.size)) return 0;
  // A version that can't be unpacked must not count as one of the last used.
  remove_folder(&copy->folder);
  remove_folder(&copy->version);
  return error;
}

static Error make_folders(const Path *folder) {
  Error error = make_folder(folder);
  Path parent = *folder;
  size_t end = strlen(parent.text);
  while (end > 0 && parent.text[end] != '/' && parent.text[end] != '\\') end--;
  if (!is_missing(error) || end == 0) return error;
  parent.text[end] = 0;
  error = make_folders(&parent);
  return error ? error : make_folder(folder);
}

// What lies there gets run, so a folder serves only if nobody else can write to it.
static Error claim(const Path *folder) {
  if (is_private(folder)) return 0;
  Error error = make_folders(folder);
  return error ? error : is_private(folder) ? 0 : NOT_PRIVATE;
}

static Path words_for(Error error) {
  if (error == NOT_PRIVATE) return path_of("it is no folder that only this user can write to");
  return error == NO_PROGRAMS ? path_of("programs may not run from there") : system_words(error);
}

// Returns only if this cache can't serve.
static Error start_from(const Path *cache, char **arguments) {
  char version[VERSION_DIGITS + 1];
  for (int i = 0; i < VERSION_DIGITS / 2; i++) snprintf(version + 2 * i, 3, "%02x", header.sha256[i]);
  Path app = join(cache, header.name);
  Copy copy = copy_of(&app, version);

  const Path *folders[] = {cache, &app, &copy.version, &copy.folder};
  Error error = 0;
  for (size_t i = 0; i < sizeof folders / sizeof *folders && !error; i++) error = claim(folders[i]);
  if (error) return error;
  mark_used(&copy.version);
  if (!is_whole(&copy.program, header.size) && (error = install(&app, version, &copy))) return error;

  error = start(&copy.program, arguments);
  if (error == NO_PROGRAMS || modified(&copy.program) == 0) return error;
  // No other cache would help.
  const char *hint = is_missing(error) ? "It needs another C library than this system's: get the build for this system.\n" : "";
  fail(path_of("%s: can't start %s: %s\n%s", header.name, copy.program.text, words_for(error).text, hint).text);
}

int main(int count, char **arguments) {
  (void)count;
  read_payload();
  Path caches[MOST_CACHES];
  Path reasons = path_of("%s", "");
  for (int i = 0, last = list_caches(caches); i < last; i++) {
    Error error = start_from(&caches[i], arguments);
    for (int tries = 1; is_missing(error) && tries < TRIES; tries++) error = start_from(&caches[i], arguments);
    if (error == DAMAGED) fail(DAMAGE);
    reasons = path_of("%s  %.400s: %s\n", reasons.text, caches[i].text, words_for(error).text);
  }
  unsigned megabytes = (unsigned)(header.size / 1000000 + 1);
  const char *fix = "Set JPKG_APP_CACHE to a folder of your own, where programs may run";
  fail(path_of("%s: found no folder to unpack itself into.\n%s%s and %u MB are free.\n", header.name, reasons.text, fix, megabytes).text);
}
