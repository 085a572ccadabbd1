package dev.yarnmend.target;

import dev.yarnmend.cluster.Needs;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Converts between {@link Fleet} and its successors.
 *
 * @deprecated it serves only {@link Target#fleet}
 */
@Deprecated
final class FleetAdapters {
  private FleetAdapters() {}

  static Fleet fleet(RoleControl roles) {
    return new Fleet() {
      @Override
      public List<Daemon> daemons() {
        return roles.daemons();
      }

      @Override
      public String revision() {
        return roles.revision();
      }

      @Override
      public Optional<String> obstacle() {
        return roles.obstacle();
      }

      @Override
      public void requireRestartRight() {
        roles.requireRestartRight();
      }

      @Override
      public Optional<String> submit(Needs action, List<Daemon> daemons, String label) {
        return roles.submit(action, daemons, label);
      }

      @Override
      public Optional<String> whyFailed(String commandId) {
        return roles.whyFailed(commandId);
      }

      @Override
      public Fleet.Progress poll(String commandId) {
        return Fleet.Progress.valueOf(roles.poll(commandId).name());
      }
    };
  }

  static Manager manager(Target target, Fleet fleet) {
    RoleControl roles =
        new RoleControl() {
          @Override
          public List<Daemon> daemons() {
            return fleet.daemons();
          }

          @Override
          public String revision() {
            return fleet.revision();
          }

          @Override
          public Optional<String> obstacle() {
            return fleet.obstacle();
          }

          @Override
          public void requireRestartRight() {
            fleet.requireRestartRight();
          }

          @Override
          public Optional<String> submit(Needs action, List<Daemon> daemons, String label) {
            return fleet.submit(action, daemons, label);
          }

          @Override
          public Optional<String> whyFailed(String commandId) {
            return fleet.whyFailed(commandId);
          }

          @Override
          public RoleControl.Progress poll(String commandId) {
            return RoleControl.Progress.valueOf(fleet.poll(commandId).name());
          }
        };
    return new Manager() {
      @Override
      public RoleControl roles() {
        return roles;
      }

      @Override
      public void updateHold(Set<String> hold, Set<String> lift) {
        target.updateHold(hold, lift);
      }
    };
  }
}
