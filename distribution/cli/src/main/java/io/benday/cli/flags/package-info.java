/** The groups of flags that several commands share. */
@NullMarked
package io.benday.cli.flags;

import org.jspecify.annotations.NullMarked;
