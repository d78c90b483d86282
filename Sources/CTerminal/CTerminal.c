#include "CTerminal.h"

#include "../CCurses/shim.h"
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof(array[0]))

static struct dayfold_curses curses;

enum { KEY_PASTE = KEY_MAX + 1000, ESCAPE = 27, ESCAPE_MILLISECONDS = 25 };

static const int polite_signals[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crash_signals[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGSEGV};
static struct sigaction former_actions[NSIG];
static volatile sig_atomic_t is_resized, should_suspend, should_end;

const char *dayfold_terminal_load(void) { return dayfold_load_curses(&curses); }

static void put(const char *text) {
    if (write(STDOUT_FILENO, text, strlen(text)) < 0) should_end = 1;
}

static void note_signal(int number) {
    if (number == SIGWINCH || number == SIGCONT) is_resized = 1;
    else if (number == SIGTSTP) should_suspend = 1;
    else should_end = 1;
}

static void leave_and_crash(int number) {
    dayfold_terminal_leave();
    raise(number);
}

static void handle(const int *numbers, size_t count, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    for (size_t index = 0; index < count; index++) {
        int number = numbers[index];
        if (handler) sigaction(number, &action, &former_actions[number]);
        else sigaction(number, &former_actions[number], NULL);
    }
}

static int set_up(void) {
    if (!curses.newterm(NULL, stdout, stdin)) return 0;
    if (!curses.tigetstr("cup")) {
        curses.endwin();
        return 0;
    }
    curses.raw();
    curses.noecho();
    curses.nodelay(*curses.stdscr, TRUE);
    curses.keypad(*curses.stdscr, TRUE);
    curses.set_escdelay(ESCAPE_MILLISECONDS);
    curses.define_key("\033[200~", KEY_PASTE);
    // Without an interval, a press is reported at once, instead of waiting to become a double click.
    curses.mouseinterval(0);
    curses.mousemask(ALL_MOUSE_EVENTS, NULL);
    return 1;
}

int dayfold_terminal_enter(void) {
    // ncurses installs handlers of its own only for signals that have none yet.
    handle(polite_signals, COUNT(polite_signals), note_signal);
    if (!*curses.stdscr && !set_up()) {
        handle(polite_signals, COUNT(polite_signals), NULL);
        return 0;
    }
    handle(crash_signals, COUNT(crash_signals), leave_and_crash);
    curses.wrefresh(*curses.stdscr);
    // Pasted text is marked, and a line that turns out wider than expected does not wrap.
    put("\033[?2004h\033[?7l");
    return 1;
}

void dayfold_terminal_leave(void) {
    put("\033[0m\033[?2004l\033[?7h\033[?25h");
    curses.endwin();
    handle(polite_signals, COUNT(polite_signals), NULL);
    handle(crash_signals, COUNT(crash_signals), NULL);
}

/// ncurses reports events that arrive together as one key, and may have joined a press and its release.
static int read_mouse(int *row, int *column) {
    int input = dayfold_input_nothing;
    MEVENT event;
    while (curses.getmouse(&event) == OK) {
        if (event.bstate & BUTTON4_PRESSED) input = dayfold_input_wheel_up;
#ifdef BUTTON5_PRESSED
        if (event.bstate & BUTTON5_PRESSED) input = dayfold_input_wheel_down;
#endif
        if (!(event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED))) continue;
        input = dayfold_input_click;
        *row = event.y;
        *column = event.x;
    }
    return input;
}

/// Skips a sequence that ncurses does not know, or a key with Alt, whose letters must not be taken for keys.
static int read_escape(void) {
    int key = curses.wgetch(*curses.stdscr);
    if (key != ERR && (key == ESCAPE || key > 255)) curses.ungetch(key);
    if (key == ERR || key == ESCAPE || key > 255) return ESCAPE;
    if (key == '[' || key == 'O') {
        do key = curses.wgetch(*curses.stdscr);
        while (key >= ' ' && key < '@');
    }
    return dayfold_input_nothing;
}

int dayfold_terminal_read(int milliseconds, int *row, int *column) {
    int key = curses.wgetch(*curses.stdscr);
    if (key == ERR && !should_end && !should_suspend && !is_resized) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&input, 1, milliseconds) > 0 && input.revents & (POLLHUP | POLLERR | POLLNVAL)) should_end = 1;
        key = curses.wgetch(*curses.stdscr);
    }
    if (should_end) return dayfold_input_end;
    switch (key) {
    case ERR: break;
    case ESCAPE: return read_escape();
    case KEY_MOUSE: return read_mouse(row, column);
    case KEY_PASTE: return dayfold_input_paste;
    case KEY_UP: return dayfold_input_up;
    case KEY_DOWN: return dayfold_input_down;
    case KEY_LEFT: return dayfold_input_left;
    case KEY_RIGHT: return dayfold_input_right;
    case KEY_HOME: return dayfold_input_home;
    case KEY_END: return dayfold_input_end_key;
    case KEY_PPAGE: return dayfold_input_page_up;
    case KEY_NPAGE: return dayfold_input_page_down;
    case KEY_DC: return dayfold_input_delete;
    case KEY_BTAB: return dayfold_input_back_tab;
    case KEY_BACKSPACE: return 127;
    case KEY_ENTER: return '\r';
    case KEY_RESIZE:
        // ncurses would otherwise paint its own empty window over the next frame.
        curses.wrefresh(*curses.stdscr);
        return dayfold_input_resize;
    default: return key < 256 ? key : dayfold_input_nothing;
    }
    if (should_suspend) {
        should_suspend = 0;
        return dayfold_input_suspend;
    }
    if (!is_resized) return dayfold_input_nothing;
    is_resized = 0;
    return dayfold_input_resize;
}
