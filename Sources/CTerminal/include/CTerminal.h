// The modes and the input of a full-screen terminal, through ncursesw, which is loaded only when it is needed.
#pragma once

/// What `dayfold_terminal_read` returns, apart from a byte of typed text, which is 0 to 255.
enum __attribute__((enum_extensibility(closed))) dayfold_input : int {
    dayfold_input_nothing = 256,
    dayfold_input_resize,
    /// A signal has asked the program to stop for now, or to end. A terminal that has gone away ends it too.
    dayfold_input_suspend,
    dayfold_input_end,
    /// The bytes of the pasted text follow on standard input.
    dayfold_input_paste,
    dayfold_input_click,
    dayfold_input_wheel_up,
    dayfold_input_wheel_down,
    dayfold_input_up,
    dayfold_input_down,
    dayfold_input_left,
    dayfold_input_right,
    dayfold_input_home,
    dayfold_input_end_key,
    dayfold_input_page_up,
    dayfold_input_page_down,
    dayfold_input_delete,
    dayfold_input_back_tab,
};

/// Loads ncursesw and returns null. If the library is missing, this returns what Debian calls it.
const char *dayfold_terminal_load(void);

/// Takes over the screen, the keyboard and the mouse. Returns 0 if the terminal's type is unknown or cannot do that.
int dayfold_terminal_enter(void);

/// Restores the terminal and the handling of signals. A crash does this too.
void dayfold_terminal_leave(void);

/// Waits for input, for at most some milliseconds. A click also gives its row and its column, counted from 0.
int dayfold_terminal_read(int milliseconds, int *row, int *column);
