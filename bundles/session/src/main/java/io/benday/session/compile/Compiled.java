package io.benday.session.compile;

import io.benday.device.Plan;
import java.util.List;

/** A plan, with the names of its inputs and outputs in the order that it has them. */
public record Compiled(Plan plan, List<String> inputs, List<String> outputs, boolean hasUpdates) {}
