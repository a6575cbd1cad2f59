// Runs code that is meant to abort. Standalone tests can use it too.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>
#include <string>

namespace support {

/// Whether the call, made in a child process, writes `message` to stderr and aborts.
inline bool aborts_with(const std::string& message, const std::function<void()>& call) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return false;
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    std::signal(SIGABRT, SIG_DFL);  // Catch2 would report a failure.
    dup2(ends[1], STDERR_FILENO);
    call();
    _exit(0);
  }
  close(ends[1]);
  std::string output;
  for (char letter = 0; read(ends[0], &letter, 1) == 1;) output += letter;
  close(ends[0]);

  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
         WTERMSIG(status) == SIGABRT && output.find(message) != std::string::npos;
}

}  // namespace support
