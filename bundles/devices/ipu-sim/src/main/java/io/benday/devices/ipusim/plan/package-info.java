/** Runs lowered programs on an engine, and reports on them. */
@NullMarked
package io.benday.devices.ipusim.plan;

import org.jspecify.annotations.NullMarked;
