/** Cuts what a step is fed into runs, and gathers their results. */
@NullMarked
package io.benday.session.flow;

import org.jspecify.annotations.NullMarked;
