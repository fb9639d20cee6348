package io.benday.loader;

import io.benday.plugin.Origin;

/**
 * An installed bundle, as it was when it was asked about. Later releases may add components.
 *
 * @param isActive false if it is stopped, and so offers nothing
 * @param origin its symbolic name and its version
 */
public record Plugin(Origin origin, boolean isActive) {}
