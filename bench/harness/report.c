/* The table on the terminal, the CSV file and the geometric means. */
#include "common/output_file.h"
#include "harness/run.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EVERY_VARIANT "all"

static const output_kind csv_file = {"it exists and is not a benchmark's CSV file", {"case,scene,"}};

static void clear_progress(void)
{
    if (isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
}

void report_progress(const char *scene, const char *doing, unsigned step, unsigned step_count)
{
    fflush(stdout);
    if (!isatty(STDERR_FILENO)) return;
    clear_progress();
    fprintf(stderr, "  %s: %s", scene, doing);
    if (step_count > 0) fprintf(stderr, ", round %u of %u", step, step_count);
    fputc('\r', stderr);
}

void report_open(bench *b)
{
    printf("libvrcollide %d.%d.%d, kernel %s%s\n", VRC_VERSION_MAJOR, VRC_VERSION_MINOR, VRC_VERSION_PATCH,
           vrc_kernel_name(b->options.kernel),
           b->options.quick ? "; quick, so the timings mean nothing" : "");
    if (!b->options.csv) return;
    const char *cause = output_check(b->options.csv, &csv_file);
    if (cause) bench_stop(b->options.csv, cause);
    b->csv = open_memstream(&b->csv_text, &b->csv_size);
    if (!b->csv) bench_stop(b->options.csv, strerror(errno));
    /* Stored files and chart.py know the candidate's column as "contender". */
    fputs("case,scene,variant,kernel,contender,value,unit,ratio,hash\n", b->csv);
}

void report_close(bench *b)
{
    if (!b->csv) return;
    if (ferror(b->csv) || fclose(b->csv) != 0) bench_stop(b->options.csv, "out of memory");
    const char *cause =
        b->row_count ? output_save(b->options.csv, &csv_file, b->csv_text, b->csv_size) : NULL;
    if (cause) bench_stop(b->options.csv, cause);
    free(b->csv_text);
}

/* No name has a character that needs quoting. */
static void write_csv_row(const bench *b, const row *r)
{
    if (!b->csv) return;
    fprintf(b->csv, "%s,%s,%s,%s,%s,", b->case_name, r->scene, r->variant, vrc_kernel_name(b->options.kernel),
            r->candidate);
    if (r->unit) fprintf(b->csv, "%.6g", r->value);
    fprintf(b->csv, ",%s,", r->unit ? r->unit : "");
    if (r->ratio > 0) fprintf(b->csv, "%.4g", r->ratio);
    fprintf(b->csv, ",%s\n", r->hash ? r->hash : "");
}

static double geometric(log_mean m) { return exp(m.sum / m.count); }

static void finish_scene(mean *m)
{
    if (m->scene.count > 0 && geometric(m->scene) < m->worst) {
        m->worst = geometric(m->scene);
        memcpy(m->worst_name, m->scene_name, sizeof m->worst_name);
    }
    m->scene = (log_mean){0};
}

static void add_to_mean(bench *b, const char *variant, const row *r)
{
    const char *peer = r->candidate;
    mean *m = b->means, *end = b->means + b->mean_count;
    while (m < end && (strcmp(m->variant, variant) != 0 || strcmp(m->peer, peer) != 0)) m++;
    if (m == end) {
        if (b->mean_count++ == MAX_MEANS) bench_stop(b->case_name, "too many variants and peers");
        *m = (mean){.worst = INFINITY};
        snprintf(m->variant, sizeof m->variant, "%s", variant);
        snprintf(m->peer, sizeof m->peer, "%s", peer);
    }
    if (strcmp(m->scene_name, r->scene) != 0) finish_scene(m);
    snprintf(m->scene_name, sizeof m->scene_name, "%s", r->scene);
    m->all.sum += log(r->ratio), m->all.count++;
    m->scene.sum += log(r->ratio), m->scene.count++;
}

void report_row(bench *b, const row *r)
{
    const double divisor = r->value >= 1e6 ? 1e6 : r->value >= 1e3 ? 1e3 : 1;
    const char *prefix = divisor == 1e6 ? "M" : divisor == 1e3 ? "k" : " ";
    clear_progress();
    printf("  %-20s %-11s %-18s %7.2f %s %-14s", r->scene, r->variant, r->candidate, r->value / divisor,
           prefix, r->unit);
    if (r->hash) printf(" hash %s", r->hash);
    if (r->ratio > 0) {
        printf(" %6.2fx", r->ratio);
        add_to_mean(b, r->variant, r);
        add_to_mean(b, EVERY_VARIANT, r);
    }
    putchar('\n');
    write_csv_row(b, r);
    b->row_count++;
}

/* Whether a mean over every variant would only repeat that of the peer's one variant. */
static bool repeats_another(const bench *b, const mean *overall)
{
    for (const mean *m = b->means; m < b->means + b->mean_count; m++)
        if (m != overall && m->all.count == overall->all.count && strcmp(m->peer, overall->peer) == 0)
            return true;
    return false;
}

static void report_mean(const bench *b, const mean *m)
{
    const double ratio = geometric(m->all);
    write_csv_row(b, &(row){.scene = "mean", .variant = m->variant, .candidate = m->peer, .ratio = ratio});
    write_csv_row(b,
                  &(row){.scene = "worst", .variant = m->variant, .candidate = m->peer, .ratio = m->worst});
    if (m->all.count == 1) return;
    printf("  %-20s %-11s %-18s %-24s %6.2fx  geometric, of %u; worst %.2fx, %s\n", "mean", m->variant,
           m->peer, "", ratio, m->all.count, m->worst, m->worst_name);
}

void report_means(bench *b)
{
    const mean *end = b->means + b->mean_count;
    for (mean *m = b->means; m < end; m++) finish_scene(m);
    for (const mean *m = b->means; m < end; m++)
        if (strcmp(m->variant, EVERY_VARIANT) != 0) report_mean(b, m);
    for (const mean *m = b->means; m < end; m++)
        if (strcmp(m->variant, EVERY_VARIANT) == 0 && !repeats_another(b, m)) report_mean(b, m);
    b->mean_count = 0;
}

void bench_figure(bench *b, const char *scene, const char *variant, const char *candidate, double value,
                  const char *unit)
{
    report_row(
        b, &(row){.scene = scene, .variant = variant, .candidate = candidate, .value = value, .unit = unit});
}

void bench_check(bench *b, const char *peer, size_t differing, size_t total, double allowed_fraction)
{
    if (differing == 0) return;
    const bool failed = (double)differing > allowed_fraction * (double)total;
    printf("  %-32s %-18s %zu of %zu answers differ%s\n", "", peer, differing, total,
           failed ? ": FAILED" : "");
    b->failure_count += failed;
}
