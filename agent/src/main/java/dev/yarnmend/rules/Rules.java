package dev.yarnmend.rules;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Spelling;
import dev.yarnmend.rules.access.AccessRules;
import dev.yarnmend.rules.address.AddressRules;
import dev.yarnmend.rules.classpath.ClasspathRules;
import dev.yarnmend.rules.cloudera.ClouderaRules;
import dev.yarnmend.rules.environment.EnvironmentRules;
import dev.yarnmend.rules.fair.FairRules;
import dev.yarnmend.rules.file.FileRules;
import dev.yarnmend.rules.jvm.JvmRules;
import dev.yarnmend.rules.log.LogRules;
import dev.yarnmend.rules.mapreduce.MapReduceRules;
import dev.yarnmend.rules.memory.MemoryRules;
import dev.yarnmend.rules.node.NodeRules;
import dev.yarnmend.rules.property.PropertyRules;
import dev.yarnmend.rules.queue.QueueRules;
import dev.yarnmend.rules.setting.SettingRules;
import dev.yarnmend.rules.upgrade.UpgradeRules;
import dev.yarnmend.settings.Ignore;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Every rule, by id. Each family's package lists its own. */
public final class Rules {
  private Rules() {}

  public static List<Rule> all() {
    List<Rule> rules = new ArrayList<>(FileRules.all());
    rules.addAll(SettingRules.all());
    rules.addAll(ClasspathRules.all());
    rules.addAll(EnvironmentRules.all());
    rules.addAll(AccessRules.all());
    rules.addAll(QueueRules.all());
    rules.addAll(PropertyRules.all());
    rules.addAll(AddressRules.all());
    rules.addAll(MemoryRules.all());
    rules.addAll(NodeRules.all());
    rules.addAll(MapReduceRules.all());
    rules.addAll(LogRules.all());
    rules.addAll(JvmRules.all());
    rules.addAll(FairRules.all());
    rules.addAll(ClouderaRules.all());
    rules.addAll(UpgradeRules.all());

    return rules;
  }

  /** The rules with these ids, in their usual order; {@code setting} is named if one is unknown. */
  public static List<Rule> named(Collection<String> ids, Setting setting) {
    List<Rule> all = all();
    List<String> known = all.stream().map(Rule::id).collect(Collectors.toList());
    for (String id : ids) {
      if (!known.contains(id)) {
        String hint = Spelling.hint(id, known);
        throw new Refusal(
            "unknown rule '"
                + id
                + "' in "
                + setting
                + (hint.isEmpty() ? "; 'yarnmend explain' lists the rules" : hint));
      }
    }
    all.removeIf(rule -> !ids.contains(rule.id()));
    return all;
  }

  /** The rules that the settings select, once every rule id in them is known to exist. */
  public static List<Rule> selectedBy(Settings settings) {
    named(
        settings.ignores().stream().map(Ignore::rule).collect(Collectors.toList()), Setting.IGNORE);
    named(settings.list(Setting.ALLOW_UNSAFE), Setting.ALLOW_UNSAFE);
    named(settings.list(Setting.HOOK_RULES), Setting.HOOK_RULES);
    return settings.list(Setting.RULE).isEmpty()
        ? all()
        : named(settings.list(Setting.RULE), Setting.RULE);
  }
}
