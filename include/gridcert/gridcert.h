/* The whole public API of the gridcert library. */
#ifndef GRIDCERT_H
#define GRIDCERT_H

#include <gridcert/board.h>
#include <gridcert/count.h>
#include <gridcert/gate.h>
#include <gridcert/grid.h>
#include <gridcert/judge.h>
#include <gridcert/knight.h>
#include <gridcert/model.h>
#include <gridcert/options.h>
#include <gridcert/picture.h>
#include <gridcert/prove.h>
#include <gridcert/rule.h>
#include <gridcert/status.h>
#include <gridcert/table.h>
#include <gridcert/theorem.h>
#include <gridcert/version.h>

#endif
