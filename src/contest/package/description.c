#include "src/contest/package/description.h"

#include "models/puzzle/hex_row.h"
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
        if (*prose == '_' && p->is_latex) gc_buffer_puts(p->text, "\\");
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

/* On hexagons a pattern is drawn as a parallelogram, whose last row starts at the left. */
static int drawn_place(const gridcert_rule *rule, const gc_pattern *pattern, int row, int column) {
    if (rule->lattice == GRIDCERT_LATTICE_SQUARE) return column;
    return (int)(gc_hex_indent(row, column) - gc_hex_indent(pattern->rows - 1, 0));
}

static int drawn_width(const gridcert_rule *rule, const gc_pattern *pattern) {
    return drawn_place(rule, pattern, 0, pattern->columns - 1) + 1;
}

/* The patterns of a rule, or its tiles. */
typedef struct gallery {
    const gridcert_rule *rule;
    const gc_pattern *items;
    size_t count;
} gallery;

static size_t next_drawn(gallery g, size_t from) {
    while (from < g.count && !gc_rule_draws(g.rule, &g.items[from])) from++;
    return from;
}

/* Draws those from `first` to before `end` side by side. */
static void draw_shelf(const page *p, gallery g, size_t first, size_t end, int rows) {
    for (int row = 0; row < rows; row++) {
        int left = 0, written = 0;
        for (size_t k = first; k < end; k = next_drawn(g, k + 1)) {
            const gc_pattern *pattern = &g.items[k];
            for (int column = 0; row < pattern->rows && column < pattern->columns; column++) {
                const int place = left + drawn_place(g.rule, pattern, row, column);
                gc_buffer_printf(p->text, "%*s%c", place - written, "",
                                 gc_pattern_mark(pattern, row, column));
                written = place + 1;
            }
            left += drawn_width(g.rule, pattern) + DRAWING_GAP;
        }
        gc_buffer_puts(p->text, "\n");
    }
}

static void draw_gallery(const page *p, gallery g) {
    gc_buffer_puts(p->text, p->is_latex ? "\n\\begin{verbatim}\n" : "\n```\n");
    for (size_t first = 0, end = 0; first < g.count; first = end) {
        int width = 0, rows = 0;
        do {
            width += drawn_width(g.rule, &g.items[end]) + DRAWING_GAP;
            if (g.items[end].rows > rows) rows = g.items[end].rows;
            end = next_drawn(g, end + 1);
        } while (end < g.count && width + drawn_width(g.rule, &g.items[end]) <= DRAWING_WIDTH);
        if (first) gc_buffer_puts(p->text, "\n");
        draw_shelf(p, g, first, end, rows);
    }
    gc_buffer_puts(p->text, p->is_latex ? "\\end{verbatim}\n\n" : "```\n\n");
}

static bool has_empty_mark(const gridcert_rule *rule) {
    for (size_t k = 0; k < rule->pattern_count; k++)
        for (int n = 0; n < rule->patterns[k].mark_count; n++)
            if (rule->patterns[k].marks[n].kind == GC_MARK_EMPTY) return true;
    return false;
}

static void explain_turns(const page *p, const gridcert_rule *rule, const char *what) {
    const char *turn = gc_rule_turn_word(rule);
    gc_buffer_printf(p->text, "A %s may be shifted", what);
    if (strcmp(turn, "all") == 0) say(p, ", rotated and reflected.\n");
    if (strcmp(turn, "rotate") == 0) say(p, " and rotated, but not reflected.\n");
    if (strcmp(turn, "none") == 0) say(p, ", but neither rotated nor reflected.\n");
}

static void explain_marks(const page *p, const gridcert_rule *rule) {
    explain_turns(p, rule, "pattern");
    say(p, rule->depth
               ? "It appears where each of its letters lies on a cell that holds that letter"
               : "It appears where each of its `X` marks lies on a cell that holds an X");
    if (rule->has_star)
        say(p, rule->depth ? ",\nand each `*` lies either on an X or off the board"
                           : ",\nand each `*` lies either on such a cell or off the board");
    if (has_empty_mark(rule)) say(p, ",\nand each `_` lies on an empty cell");
    if (rule->has_plus)
        say(p, rule->depth ? ",\nand each `+` lies on a cell, whatever it holds"
                           : ",\nand each `+` lies on a cell, with or without an X");
    say(p, ".\nA `.` asks for nothing, and may lie off the board.\n");
}

static void explain_wrap(const page *p, const gridcert_rule *rule, gridcert_wrap wrap) {
    if (wrap == GRIDCERT_WRAP_NONE) return;
    say(p, "\nThe board wraps round: ");
    if (wrap & GRIDCERT_WRAP_LENGTH) say(p, "the first column follows the last");
    if (wrap == GRIDCERT_WRAP_BOTH) say(p, ", and ");
    if (wrap & GRIDCERT_WRAP_HEIGHT) say(p, "the first row follows the last");
    say(p, ".\n");
    if (rule->pattern_count)
        say(p, "On a small board, several marks of a pattern may then lie on the same cell.\n");
    if (rule->tile_count) say(p, "A tile may lie across the seam, but not twice on one cell.\n");
    if (rule->statement_count)
        say(p, "A cell never sees itself, and one that it sees in several ways counts once.\n");
}

static void explain_patterns(const page *p, const gridcert_rule *rule) {
    if (rule->run)
        gc_buffer_printf(p->text,
                         "no $%d$ Xs stand in consecutive cells of a row, a column or a\n"
                         "diagonal of either slope. That is, as long as ",
                         rule->run);
    const gallery patterns = {rule, rule->patterns, rule->pattern_count};
    bool has_one = next_drawn(patterns, 1) == patterns.count;
    say(p, has_one ? "this pattern appears nowhere:\n" : "none of these patterns appears:\n");
    draw_gallery(p, patterns);
    explain_marks(p, rule);
}

static void say_amount(const page *p, const char *before, gc_amount amount) {
    gc_buffer_printf(p->text, "%s $%" PRId32, before, amount.number);
    if (amount.parts) gc_buffer_printf(p->text, " n / %" PRId32, amount.parts);
    say(p, "$");
}

/* As the statement's line names it. */
static const char *move_of(const char *line) {
    return strrchr(line, ' ') + 1;
}

static void say_code(const page *p, const char *code) {
    gc_buffer_printf(p->text, p->is_latex ? "\\texttt{%s}" : "`%s`", code);
}

static void say_subject(const page *p, int subject) {
    if (subject == GC_NO_CELL)
        say(p, "place outside the board");
    else if (subject == GC_ANY_CELL || subject == GC_HAS_EMPTY)
        say(p, subject == GC_ANY_CELL ? "cell" : "empty cell");
    else
        gc_buffer_printf(p->text, "%s%c", subject == GC_HAS_X ? "" : "cell with ",
                         gc_cell_of(subject));
}

static void say_objects(const page *p, const gridcert_rule *rule, int objects) {
    char letters[GC_SPELLED_SIZE];
    if (objects == GC_HAS_X || objects == GC_HAS_EMPTY)
        say(p, objects == GC_HAS_X ? "Xs" : "empty cells");
    else if (!rule->depth)
        say(p, "cells");
    else
        gc_buffer_printf(p->text, "cells with %s%s", gc_spell(objects, ", ", letters),
                         objects & GC_HAS_EMPTY ? " or nothing" : "");
}

/* A verdict quotes the statement's line, so that comes first. */
static void explain_statement(const page *p, const gridcert_rule *rule,
                              const gc_statement *statement) {
    const gc_amount least = statement->least, most = statement->most;
    char line[GC_STATEMENT_SIZE];
    say(p, "\n");
    say_code(p, gc_statement_text(statement, line));
    say(p, ": for each ");
    say_subject(p, statement->subject);
    say(p, ",\nthe number of ");
    say_objects(p, rule, statement->object);
    say(p, " that it sees by the move ");
    say_code(p, move_of(line));
    say(p, statement->is_negated ? " must not be" : " must be");
    if (least.number == GC_OPEN_END) {
        say_amount(p, " at most", most);
    } else if (most.number == GC_OPEN_END) {
        say_amount(p, " at least", least);
    } else if (least.number == most.number && least.parts == most.parts) {
        say_amount(p, " exactly", least);
    } else {
        say_amount(p, " from", least);
        say_amount(p, " to", most);
    }
    if (least.parts || most.parts) say(p, ",\nwhere $n$ is the number of all cells that it sees");
    say(p, ".\n");
}

static void explain_move(const page *p, const gc_statement *statement, gridcert_lattice lattice) {
    enum { STEPS_PER_LINE = 6 };
    char line[GC_STATEMENT_SIZE];
    say(p, "\nA step of the move ");
    say_code(p, move_of(gc_statement_text(statement, line)));
    say(p, " adds one of these to the row and the column:");
    const gc_steps steps = gc_steps_of(statement, lattice);
    for (int k = 0; k < steps.count; k++)
        gc_buffer_printf(p->text, "%s$(%" PRId64 ", %" PRId64 ")$%s",
                         k % STEPS_PER_LINE ? " " : "\n", steps.offsets[k].row,
                         steps.offsets[k].column, k + 1 < steps.count ? "," : ".\n");
    say(p, gc_slides(statement)
               ? "By that move one sees each cell that is reached by repeating one step without\n"
                 "leaving the board. An X does not hide the cells behind it.\n"
               : "By that move one sees the cells that are one step away.\n");
}

static bool is_first_with_its_move(const gridcert_rule *rule, const gc_statement *statement) {
    for (const gc_statement *other = rule->statements; other < statement; other++)
        if (other->move == statement->move &&
            memcmp(other->legs, statement->legs, sizeof other->legs) == 0)
            return false;
    return true;
}

static void explain_statements(const page *p, const gridcert_rule *rule) {
    say(p, rule->statement_count == 1 ? "this statement holds.\n" : "these statements hold.\n");
    for (size_t k = 0; k < rule->statement_count; k++)
        explain_statement(p, rule, &rule->statements[k]);
    for (size_t k = 0; k < rule->statement_count; k++)
        if (is_first_with_its_move(rule, &rule->statements[k]))
            explain_move(p, &rule->statements[k], rule->lattice);
}

static void explain_letters(const page *p, const gridcert_rule *rule) {
    char letters[GC_SPELLED_SIZE];
    say(p, "\n");
    if (rule->pieces)
        gc_buffer_printf(p->text, "You write one of the letters %s in any cells that you like.\n",
                         gc_spell(rule->pieces, ", ", letters));
    if (rule->tile_count) {
        say(p, "You lay as many of these tiles as you like, each wholly on cells that hold nothing "
               "else:\n");
        draw_gallery(p, (gallery){rule, rule->tiles, rule->tile_count});
        explain_turns(p, rule, "tile");
        say(p, "The cells under it then hold its letter; a `.` is no part of it.\n");
    }
    say(p, "The other cells stay empty.\n");
}

static void explain_general_rule(const page *p, const gridcert_rule *rule) {
    say(p,
        "A board has $l$ columns and $h$ rows of cells. Cell $(r, c)$ is in row $r$ from the top\n"
        "and column $c$ from the left, both counted from $0$.\n");
    if (rule->lattice == GRIDCERT_LATTICE_HEX)
        say(p, "The cells are hexagons, and each row starts half a cell left of the row above. So\n"
               "$(r, c)$ touches $(r, c - 1)$ and $(r, c + 1)$ beside it, $(r - 1, c - 1)$ and\n"
               "$(r - 1, c)$ above it, and $(r + 1, c)$ and $(r + 1, c + 1)$ below it.\n");
    if (rule->depth)
        explain_letters(p, rule);
    else
        say(p, "\nYou write an X in any cells that you like, and the others stay empty.\n");
    if (!rule->pattern_count && !rule->statement_count) {
        say(p, "Every such board is legal.\n");
        return;
    }
    say(p, "The board is legal if ");
    if (rule->pattern_count) explain_patterns(p, rule);
    if (rule->pattern_count && rule->statement_count)
        say(p, "\nA legal board must also be one on which ");
    if (rule->statement_count) explain_statements(p, rule);
}

/* What the value counts, and the titles for the most and the fewest of it. */
typedef struct measure {
    const char *plural, *most, *fewest;
} measure;

static bool counts_points(const gc_judge *judge) {
    return judge->rule->depth || maxx_counts_points(&judge->lookup.puzzle);
}

static void explain_points(const page *p, const gridcert_rule *rule) {
    say(p, "\nA board's points are ");
    for (char letter = 'A'; gc_is_letter(letter); letter++) {
        const int content = gc_content_of(letter);
        if (rule->letters & content)
            gc_buffer_printf(p->text, "$%" PRId32 "$ for each %s%c%s",
                             gc_factor(&rule->goal, letter), rule->pieces & content ? "" : "tile ",
                             letter, rule->depth ? ",\n" : " ");
    }
    gc_buffer_printf(p->text, "and $%" PRId32 "$ for each empty cell.\n", rule->goal.per_empty);
}

static measure measure_of(const gc_judge *judge) {
    const struct maxx_puzzle *puzzle = &judge->lookup.puzzle;
    if (counts_points(judge)) return (measure){"points", "Most Points", "Fewest Points"};
    if (!puzzle->counts_blanks) return (measure){"Xs", "Most Xs", "Fewest Xs"};
    return (measure){"empty cells", "Most Empty Cells", "Fewest Empty Cells"};
}

static void write_maxx(const page *p, const gc_judge *judge) {
    const gridcert_rule *rule = judge->rule;
    if (rule->is_general) {
        explain_general_rule(p, rule);
    } else {
        say(p, "A board has $l$ columns and $h$ rows of cells. You may write an X in as many cells "
               "as\n"
               "you like, as long as ");
        explain_patterns(p, rule);
    }
    explain_wrap(p, rule, judge->answers.wrap);

    const gc_goal goal = gc_judge_goal(judge);
    if (counts_points(judge)) explain_points(p, rule);
    const char *extreme = goal.is_fewest ? "smallest" : "largest";
    const char *counted = measure_of(judge).plural;
    gc_buffer_printf(p->text, "\nWhat is the %s number of %s that %s board can have?\n", extreme,
                     counted, rule->is_general ? "a legal" : "the");
    start_section(p, "Input");
    say(p, "One line with two integers $l$ and $h$ (");
    say_range(p, judge, "l, h");
    say(p, ").\n");
    start_section(p, "Output");
    gc_buffer_printf(p->text, "One line with the %s number of %s, as an exact integer.\n", extreme,
                     counted);
    if (judge->contest.wants_board)
        say(p,
            "Then a board that reaches it: $h$ lines of $l$ characters, `X` for an X and `.` for\n"
            "an empty cell, with no spaces between them. Any such board is accepted.\n");
    if (judge->contest.wants_board && rule->lattice == GRIDCERT_LATTICE_HEX)
        say(p, "The lines are not indented: character $c$ of line $r$ is the cell $(r, c)$.\n");
    if (rule->is_general)
        say(p, "\nIf no board of that size is legal, print just the word `none`.\n");
}

const char *gc_description_title(const gc_judge *judge) {
    if (!judge->rule) return "Knight in a War Grid";
    if (gc_judge_cites_theorem(judge) && !judge->contest.counts_blanks) return "No Three Xs";
    const measure counted = measure_of(judge);
    return gc_judge_goal(judge).is_fewest ? counted.fewest : counted.most;
}

void gc_description_write(const gc_judge *judge, bool is_latex, gc_buffer *text) {
    gc_buffer_printf(text, is_latex ? "\\problemname{%s}\n\n" : "# %s\n\n",
                     gc_description_title(judge));
    if (judge->rule)
        write_maxx(&(page){text, is_latex}, judge);
    else
        write_knight(&(page){text, is_latex}, judge);
}
