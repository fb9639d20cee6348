package io.benday.session.host;

/** A session, as its host sees it: something that holds plug-in objects, and can let them go. */
public interface Tenant {
  /** Lets no more calls begin on what uses the departing extensions. */
  void stopUsing(Departure departure);

  /** Returns whether a call in flight still uses them. */
  boolean isUsing(Departure departure);

  /** Cancels the calls that do. */
  void cancelUses(Departure departure);

  /** Drops all that it holds of snapshots that are no longer current. */
  void dropOutdated();
}
