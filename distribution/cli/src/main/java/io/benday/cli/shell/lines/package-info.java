/** Where the shell's lines come from: a terminal, with history and completion, or a script. */
@NullMarked
package io.benday.cli.shell.lines;

import org.jspecify.annotations.NullMarked;
