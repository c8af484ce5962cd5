/* stopwatch RUNS INPUT OUTPUT COMMAND...
 *
 * Runs a command several times, and prints its median wall time in seconds and its peak memory in
 * KiB. Spawning from Python would add to both. Exits with the command's last non-zero status. */
#include "tests/bench/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double run(const char *input_path, const char *output_path, char **command, int *failure)
{
    int input = open(input_path, O_RDONLY | O_CLOEXEC);
    int output = open(output_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (input < 0 || output < 0)
        err(125, "%s or %s", input_path, output_path);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    pid_t child;
    int status;
    double start = tool_now();
    errno = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
    if (errno || waitpid(child, &status, 0) < 0)
        err(125, "%s", command[0]);
    double seconds = tool_now() - start;

    if (status)
        *failure = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    posix_spawn_file_actions_destroy(&actions);
    close(input);
    close(output);
    return seconds;
}

int main(int argc, char **argv)
{
    size_t runs = argc > 4 ? strtoul(argv[1], NULL, 10) : 0;
    if (!runs)
        errx(125, "usage: stopwatch RUNS INPUT OUTPUT COMMAND...");
    double *times = tool_need(calloc(runs, sizeof *times));
    int failure = 0;
    for (size_t i = 0; i < runs; i++)
        times[i] = run(argv[2], argv[3], argv + 4, &failure);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.9f %ld\n", tool_median(times, runs), usage.ru_maxrss);
    free(times);
    return failure;
}
