/** Fuzzes the file readers with Jazzer. */
@NullMarked
package io.benday.fuzz;

import org.jspecify.annotations.NullMarked;
