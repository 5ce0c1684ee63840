#include "src/cli/cli.h"

#include "models/support/file.h"

#include <gridcert/theorem.h>

static gridcert_status report(const cli_arguments *arguments, const gridcert_derivation *derivation,
                              gridcert_error *error) {
    if (cli_takes_stdout(arguments, "output")) return GRIDCERT_OK;
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{ss ss ss}", "claim", derivation->claim, "sha256",
                                        derivation->hash, "formula", derivation->formula),
                              error);
    if (!cli_given(arguments, "quiet")) fputs(derivation->formula, stdout);
    cli_comment(arguments, "a certificate of %zu bytes, with SHA-256 %s",
                derivation->certificate_size, derivation->hash);
    printf("s VERIFIED %s\n", derivation->claim);
    return GRIDCERT_OK;
}

/* The certificate's file is opened first, so that a wrong path does not cost a derivation. */
static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const char *path = cli_text(arguments, "output");
    gridcert_options options = cli_options(arguments);
    gc_output output;
    if (path && gc_output_open(&output, path, error)) return GRIDCERT_FAILED;
    gridcert_derivation derivation;
    gridcert_status status = gridcert_theorem_derive(&options, &derivation, error);
    cli_progress_clear();
    if (path && !status)
        fwrite(derivation.certificate, 1, derivation.certificate_size, output.stream);
    if (path) status = gc_output_close(&output, status, error);
    if (!status) status = report(arguments, &derivation, error);
    gridcert_derivation_release(&derivation);
    return status;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "CERT", "write the theorem's certificate", .letter = 'o'}, {0}};

const cli_command cli_command_theorem = {
    .name = "theorem",
    .usage = "[-o CERT]",
    .summary = "Derive the value of every board from nothing, and check it",
    .details = "Prints the formula that the checker has proven. It takes about a minute.\n",
    .options = options,
    .shared = CLI_JSON | CLI_LIMITS,
    .run = run,
};
