/** Ops that hold subgraphs. */
@NullMarked
package io.benday.ops.control;

import org.jspecify.annotations.NullMarked;
