package io.benday.loader;

import io.benday.plugin.Origin;

/**
 * An installed bundle, as it was when it was asked about.
 *
 * @param isActive false if it is stopped, and so offers nothing
 */
public record Plugin(Origin origin, boolean isActive) {}
