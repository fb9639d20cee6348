/** The {@code benday} command: one class for each command, and the parts that they share. */
@NullMarked
package io.benday.cli;

import org.jspecify.annotations.NullMarked;
