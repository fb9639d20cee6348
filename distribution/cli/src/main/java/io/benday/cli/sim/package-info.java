/** {@code benday sim}, which runs a program on the simulator's tiles without a model. */
@NullMarked
package io.benday.cli.sim;

import org.jspecify.annotations.NullMarked;
