package dev.yarnmend.rules.environment;

import dev.yarnmend.cluster.Host;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class WhitelistNameNotDelivered extends Rule {
  private static final String KEY = ContainerEnvironment.WHITELIST;
  private static final String ADMIN_ENV = ContainerEnvironment.ADMIN_ENV;

  WhitelistNameNotDelivered() {
    super("whitelist-name-not-delivered", Scope.of(Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    ContainerEnvironment environment = new ContainerEnvironment(context.view(), context.cluster());
    List<String> asked = new ArrayList<>(context.settings().list(Setting.ENV_WHITELIST));
    asked.remove("auto");
    boolean wantsPath =
        asked.contains("PATH") || (context.view().isSet(KEY) && environment.lists("PATH"));
    if (wantsPath
        && context.hadoop().atLeast(3, 3)
        && environment.forced("PATH") == null
        && !context.view().isSet("yarn.nodemanager.force.path")) {
      context
          .note(
              KEY,
              "whitelisting PATH does not deliver the NodeManager's PATH on this Hadoop: containers"
                  + " get bash's built-in one")
          .subject("PATH")
          .relatedTo(ADMIN_ENV + ".PATH")
          .manualFix(
              "If containers need another PATH, set "
                  + ADMIN_ENV
                  + ".PATH, with /usr/bin:/bin in it");
    }
    for (String name : asked) {
      if (environment.lacks(name)) {
        context
            .note(
                KEY,
                "the NodeManager has no " + name + " to pass on, so whitelisting it sets nothing")
            .subject(name)
            .relatedTo(ADMIN_ENV)
            .manualFix("Export " + name + " in yarn-env.sh, or give it a value in " + ADMIN_ENV);
      } else if (!Optional.ofNullable(context.cluster().host())
          .flatMap(Host::environment)
          .isPresent()) {
        context.notChecked(
            "it takes --on-host to see whether the NodeManager has the variables in env-whitelist");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("A variable that the operator whitelisted will not reach containers that way.")
        .why(
            "The whitelist only passes on what the NodeManager has, and only as a fallback. From"
                + " Hadoop 3.3.6 on, bash has set its own PATH by then, so the NodeManager's never"
                + " arrives.")
        .symptom("command not found")
        .fix(
            "Manual, since the value is the operator's: `yarn.nodemanager.admin-env.PATH` delivers"
                + " a PATH exactly, and any other variable must be exported to the NodeManager.")
        .source("Seen on Hadoop 3.3.6, 3.4.2 and 3.5.0; on 3.1.1 the PATH arrived.")
        .ticket("OPSAPS-50291")
        .shownBy(new Example().option("hadoop", "3.4.3").option("env-whitelist", "PATH"));
  }
}
