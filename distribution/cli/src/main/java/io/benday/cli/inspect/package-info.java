/** {@code benday inspect} and {@code compile}, which show a model before and after compiling. */
@NullMarked
package io.benday.cli.inspect;

import org.jspecify.annotations.NullMarked;
