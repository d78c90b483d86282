#pragma once
#define NCURSES_NOMACROS
#include "../COnDemand/OnDemand.h"
#include <curses.h>

#define DAYFOLD_CURSES(each)                                                                                           \
    each(newterm) each(endwin) each(raw) each(noecho) each(keypad) each(nodelay) each(wrefresh) each(wgetch)           \
    each(define_key) each(set_escdelay) each(mousemask) each(mouseinterval) each(getmouse) each(tigetstr)              \
    each(ungetch) each(stdscr)

DAYFOLD_LIBRARY(curses, "libncursesw", "6", "libncursesw6", DAYFOLD_CURSES)
