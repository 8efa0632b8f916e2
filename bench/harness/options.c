/* The command line. */
#include "harness/run.h"
#include "support/kernels.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

static void print_help(poptContext parser, const char *about, const bench_case *cases, size_t case_count)
{
    poptSetOtherOptionHelp(parser, "[OPTION]... [CASE[/SCENE[/VARIANT]]]...");
    poptPrintHelp(parser, stdout, 0);
    printf("\n%s\n\nCases (by default all):\n", about);
    for (size_t i = 0; i < case_count; i++) printf("  %-10s %s\n", cases[i].name, cases[i].about);
    puts("\nA scene or variant is named as the report prints it, and \"all\" stands for any.\n"
         "A ratio above 1 means that the first row of its group is the faster.\n"
         "Exit status: 0, or 1 when answers disagree, or 2 for any other failure.");
}

static vrc_kernel read_kernel(const char *name)
{
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        const vrc_kernel kernel = all_kernels[i];
        if (strcmp(name, vrc_kernel_name(kernel)) != 0) continue;
        if (!vrc_kernel_is_supported(kernel)) bench_stop(name, "this processor does not run that kernel");
        return kernel;
    }
    bench_stop(name, "no such kernel; see --help");
}

static double in_range(const char *option, double value, double min, double max)
{
    if (value >= min && value <= max) return value;
    char why[80];
    snprintf(why, sizeof why, "needs a number from %g to %g", min, max);
    bench_stop(option, why);
}

static unsigned whole_in_range(const char *option, double value, unsigned min, unsigned max)
{
    const unsigned whole = (unsigned)in_range(option, value, min, max);
    if (whole != value) bench_stop(option, "needs a whole number");
    return whole;
}

/* Whether the choice's next part is missing, is "all" or is the name. It steps past that part. */
static bool take_part(const char **choice, const char *name)
{
    const char *part = *choice;
    const size_t length = strcspn(part, "/");
    *choice += length + (part[length] == '/');
    if (!name || length == 0 || (length == 3 && strncmp(part, "all", 3) == 0)) return true;
    return strlen(name) == length && strncmp(part, name, length) == 0;
}

bool is_chosen(const bench *b, const char *case_name, const char *scene, const char *variant)
{
    for (size_t i = 0; i < b->choice_count; i++) {
        const char *rest = b->choices[i];
        if (take_part(&rest, case_name) && take_part(&rest, scene) && take_part(&rest, variant)) return true;
    }
    return b->choice_count == 0;
}

static void add_choice(bench *b, const char *choice, const bench_case *cases, size_t case_count)
{
    for (size_t i = 0; i < case_count; i++) {
        const char *rest = choice;
        if (!take_part(&rest, cases[i].name)) continue;
        b->choices[b->choice_count++] = strdup(choice);
        return;
    }
    bench_stop(choice, "no such case; see --help, and give a model with --model");
}

void read_command_line(bench *b, int argc, char **argv, const char *about, const bench_case *cases,
                       size_t case_count)
{
    enum { MODEL_SIZE = 1, KERNEL, ROUNDS, ALONE, MADE, QUICK, HELP };
    bench_options *options = &b->options;
    char *kernel = NULL;
    double number = 0;
    const struct poptOption table[] = {
        {"model", 0, POPT_ARG_STRING, &options->model, 0, "use this model in place of the named scenes",
         "FILE"},
        {"model-size", 0, POPT_ARG_DOUBLE, &number, MODEL_SIZE, "scale its longest side to M metres", "M"},
        {"levels", 0, POPT_ARG_STRING, &options->levels, 0, "use the .glb, .gltf, .obj and .x files there",
         "FOLDER"},
        {"made", 0, POPT_ARG_NONE, NULL, MADE, "use the made scenes in place of real levels", NULL},
        {"kernel", 0, POPT_ARG_STRING, &kernel, KERNEL,
         "scalar, sse2, avx2, avx512 or neon; Embree is limited to the same", "NAME"},
        {"rounds", 0, POPT_ARG_DOUBLE, &number, ROUNDS,
         "time N rounds; by default as many as take a second or two", "N"},
        {"csv", 0, POPT_ARG_STRING, &options->csv, 0, "write the figures there too", "FILE"},
        {"alone", 0, POPT_ARG_NONE, NULL, ALONE, "leave the peers out, as for a profile", NULL},
        {"quick", 0, POPT_ARG_NONE, NULL, QUICK, "tiny made scenes and one round, to check the answers",
         NULL},
        {"help", 'h', POPT_ARG_NONE, NULL, HELP, "show this", NULL},
        POPT_TABLEEND};
    /* With either variable set, popt would take options after a case for cases. */
    unsetenv("POSIXLY_CORRECT");
    unsetenv("POSIX_ME_HARDER");
    poptContext parser = poptGetContext(NULL, argc, (const char **)(void *)argv, table, 0);
    for (int option; (option = poptGetNextOpt(parser)) != -1;) {
        switch (option) {
        case MODEL_SIZE: options->model_size = (float)in_range("--model-size", number, 1e-3, 1e6); break;
        case KERNEL: options->kernel = read_kernel(kernel); break;
        case ROUNDS: options->rounds = whole_in_range("--rounds", number, 1, MAX_ROUNDS); break;
        case ALONE: options->alone = true; break;
        case MADE: options->made = true; break;
        case QUICK: options->quick = true; break;
        case HELP: print_help(parser, about, cases, case_count); exit(0);
        default: bench_stop(poptBadOption(parser, POPT_BADOPTION_NOALIAS), poptStrerror(option));
        }
    }
    if (options->model_size > 0 && !options->model) bench_stop("--model-size", "needs --model");

    b->choices = bench_allocate((size_t)argc, sizeof *b->choices);
    while (poptPeekArg(parser)) add_choice(b, poptGetArg(parser), cases, case_count);
    free(kernel);
    poptFreeContext(parser);
}
