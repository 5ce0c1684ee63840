/* Linked at configure time, and never run, to see whether the static libraries are complete. */
#include <glpk.h>

int main(void) {
    glp_prob *problem = glp_create_prob();
    return glp_simplex(problem, NULL) + glp_exact(problem, NULL) + glp_intopt(problem, NULL) +
           glp_write_lp(problem, NULL, "") + glp_free_env();
}
