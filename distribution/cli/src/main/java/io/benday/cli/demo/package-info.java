/** {@code benday demo}, which trains a small model on the digits that it carries. */
@NullMarked
package io.benday.cli.demo;

import org.jspecify.annotations.NullMarked;
