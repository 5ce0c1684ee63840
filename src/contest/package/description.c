#include "src/contest/package/description.h"

#include "models/puzzle/rule.h"

#include <inttypes.h>
#include <string.h>

enum { DRAWING_WIDTH = 64, DRAWING_GAP = 4 };

/* Prose is written once, with `code` and $mathematics$ as Markdown has them. */
typedef struct page {
    gc_buffer *text;
    bool is_latex;
} page;

static void say(const page *p, const char *prose) {
    bool is_code = false;
    for (; *prose; prose++) {
        if (*prose != '`' || !p->is_latex) {
            gc_buffer_append(p->text, prose, 1);
            continue;
        }
        gc_buffer_puts(p->text, is_code ? "}" : "\\texttt{");
        is_code = !is_code;
    }
}

static void start_section(const page *p, const char *name) {
    gc_buffer_printf(p->text, p->is_latex ? "\n\\section*{%s}\n\n" : "\n## %s\n\n", name);
}

static void say_range(const page *p, const gc_judge *judge, const char *names) {
    gc_buffer_printf(p->text, "$%" PRId64 " \\le %s \\le %" PRId64 "$", judge->least_side, names,
                     judge->max_side);
}

static void write_knight(const page *p, const gc_judge *judge) {
    say(p, "A knight stands on square $(0, 0)$ of a grid with $R$ rows and $C$ columns, both\n"
           "numbered from $0$. One jump takes it $M$ rows up or down and $N$ columns left or\n"
           "right, or else $N$ rows and $M$ columns. Some squares are water. The knight may pass\n"
           "over water, but it can land neither there nor outside the grid.\n\n"
           "Call a dry square even if the number of different dry squares one jump away from it\n"
           "is even (zero is even), and odd otherwise. Among the squares that the knight can\n"
           "reach in any number of jumps, the start included, count the even ones and the odd\n"
           "ones.\n");
    start_section(p, "Input");
    say(p, "The first line holds the number of cases $T$ ($1 \\le T \\le 50$).\n\n"
           "A case starts with a line of four integers $R$, $C$, $M$ and $N$\n(");
    say_range(p, judge, "R, C");
    say(p, "; $0 \\le M, N \\le 50$; $M + N > 0$), and a line with the\n"
           "number of water squares $W$ ($0 \\le W < R \\cdot C$). Each of the next $W$ lines\n"
           "holds the row and the column of a water square. These squares are different, lie in\n"
           "the grid, come in any order and do not include $(0, 0)$.\n");
    start_section(p, "Output");
    say(p, "For each case, one line `Case i: EVEN ODD`, where `i` is the number of the case, from\n"
           "$1$, and `EVEN` and `ODD` are the two counts.\n");
}

/* Draws the patterns from `first` to before `end` side by side. */
static void draw_shelf(const page *p, const gridcert_rule *rule, size_t first, size_t end,
                       int rows) {
    for (int row = 0; row < rows; row++) {
        int indent = 0;
        for (size_t k = first; k < end; k = gc_rule_next_drawn(rule, k + 1)) {
            const gc_pattern *pattern = &rule->patterns[k];
            for (int column = 0; row < pattern->rows && column < pattern->columns; column++) {
                gc_buffer_printf(p->text, "%*s%c", indent, "",
                                 gc_pattern_mark(pattern, row, column));
                indent = 0;
            }
            indent += DRAWING_GAP + (row < pattern->rows ? 0 : pattern->columns);
        }
        gc_buffer_puts(p->text, "\n");
    }
}

static void draw_patterns(const page *p, const gridcert_rule *rule) {
    gc_buffer_puts(p->text, p->is_latex ? "\n\\begin{verbatim}\n" : "\n```\n");
    for (size_t first = 0, end = 0; first < rule->pattern_count; first = end) {
        int width = 0, rows = 0;
        while (end < rule->pattern_count && width + rule->patterns[end].columns <= DRAWING_WIDTH) {
            width += rule->patterns[end].columns + DRAWING_GAP;
            if (rule->patterns[end].rows > rows) rows = rule->patterns[end].rows;
            end = gc_rule_next_drawn(rule, end + 1);
        }
        if (first) gc_buffer_puts(p->text, "\n");
        draw_shelf(p, rule, first, end, rows);
    }
    gc_buffer_puts(p->text, p->is_latex ? "\\end{verbatim}\n\n" : "```\n\n");
}

_Static_assert((int)DRAWING_WIDTH >= (int)GRIDCERT_MAX_PATTERN_SIDE, "each pattern fits a shelf");

static void explain_marks(const page *p, const gridcert_rule *rule) {
    const char *turn = gc_rule_turn_word(rule);
    say(p, "A pattern may be shifted");
    if (strcmp(turn, "all") == 0) say(p, ", rotated and reflected.\n");
    if (strcmp(turn, "rotate") == 0) say(p, " and rotated, but not reflected.\n");
    if (strcmp(turn, "none") == 0) say(p, ", but neither rotated nor reflected.\n");
    say(p, "It appears where each of its `X` marks lies on a cell that holds an X");
    if (rule->has_star) say(p, ",\nand each `*` lies either on such a cell or off the board");
    if (rule->has_plus) say(p, ",\nand each `+` lies on a cell, with or without an X");
    say(p, ".\nA `.` asks for nothing, and may lie off the board.\n");
}

static void explain_wrap(const page *p, gridcert_wrap wrap) {
    if (wrap == GRIDCERT_WRAP_NONE) return;
    say(p, "\nThe board wraps round: ");
    if (wrap & GRIDCERT_WRAP_LENGTH) say(p, "the first column follows the last");
    if (wrap == GRIDCERT_WRAP_BOTH) say(p, ", and ");
    if (wrap & GRIDCERT_WRAP_HEIGHT) say(p, "the first row follows the last");
    say(p, ".\nOn a small board, several marks of a pattern may then lie on the same cell.\n");
}

static void write_maxx(const page *p, const gc_judge *judge) {
    const gridcert_rule *rule = judge->rule;
    say(p, "A board has $l$ columns and $h$ rows of cells. You may write an X in as many cells as\n"
           "you like, as long as ");
    if (rule->run)
        gc_buffer_printf(p->text,
                         "no $%d$ Xs stand in consecutive cells of a row, a column or a\n"
                         "diagonal of either slope. That is, as long as ",
                         rule->run);
    bool has_one = gc_rule_next_drawn(rule, 1) == rule->pattern_count;
    say(p, has_one ? "this pattern appears nowhere:\n" : "none of these patterns appears:\n");
    draw_patterns(p, rule);
    explain_marks(p, rule);
    explain_wrap(p, judge->answers.wrap);

    const char *aim =
        judge->contest.counts_blanks ? "smallest number of empty cells" : "largest number of Xs";
    gc_buffer_printf(p->text, "\nWhat is the %s that the board can have?\n", aim);
    start_section(p, "Input");
    say(p, "One line with two integers $l$ and $h$ (");
    say_range(p, judge, "l, h");
    say(p, ").\n");
    start_section(p, "Output");
    gc_buffer_printf(p->text, "One line with the %s, as an exact integer.\n", aim);
    if (judge->contest.wants_board)
        say(p,
            "Then a board that reaches it: $h$ lines of $l$ characters, `X` for an X and `.` for\n"
            "an empty cell, with no spaces between them. Any such board is accepted.\n");
}

const char *gc_description_title(const gc_judge *judge) {
    if (!judge->rule) return "Knight in a War Grid";
    if (judge->contest.counts_blanks) return "Fewest Empty Cells";
    return gc_judge_cites_theorem(judge) ? "No Three Xs" : "Most Xs";
}

void gc_description_write(const gc_judge *judge, bool is_latex, gc_buffer *text) {
    gc_buffer_printf(text, is_latex ? "\\problemname{%s}\n\n" : "# %s\n\n",
                     gc_description_title(judge));
    if (judge->rule)
        write_maxx(&(page){text, is_latex}, judge);
    else
        write_knight(&(page){text, is_latex}, judge);
}
