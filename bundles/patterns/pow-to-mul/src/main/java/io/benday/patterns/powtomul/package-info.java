/** Turns small whole powers into products. */
@NullMarked
package io.benday.patterns.powtomul;

import org.jspecify.annotations.NullMarked;
