package dev.yarnmend.generate;

import static java.util.Map.entry;

import dev.yarnmend.catalogue.Property;
import dev.yarnmend.harness.HadoopRelease;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * What a release's bytecode says: the property names in it, and which getter reads each, where and
 * with what default.
 */
final class PropertyReads {
  /** One call of a getter with a constant name. */
  record Read(String jar, String owner, String method, Property.Type type, String fallback) {}

  private static final Pattern NAME =
      Pattern.compile("(yarn|mapreduce|mapred|hadoop\\.zk)\\.[\\w.-]+");
  private static final Pattern FILE_NAME =
      Pattern.compile(".*\\.(xml|cmd|proto|css|js|html|jar|sh)");
  private static final Map<String, Property.Type> GETTERS =
      Map.ofEntries(
          entry("get", Property.Type.TEXT),
          entry("getTrimmed", Property.Type.TEXT),
          entry("getStrings", Property.Type.TEXT),
          entry("getTrimmedStrings", Property.Type.TEXT),
          entry("getStringCollection", Property.Type.TEXT),
          entry("getTrimmedStringCollection", Property.Type.TEXT),
          entry("getBoolean", Property.Type.BOOLEAN),
          entry("getInt", Property.Type.INT),
          entry("getLong", Property.Type.LONG),
          entry("getFloat", Property.Type.FLOAT),
          entry("getDouble", Property.Type.FLOAT),
          entry("getTimeDuration", Property.Type.DURATION),
          entry("getClass", Property.Type.CLASS),
          entry("getSocketAddr", Property.Type.ADDRESS));

  final SortedMap<String, List<Read>> byName = new TreeMap<>();
  final Set<String> classes = new HashSet<>();

  PropertyReads(HadoopRelease release) throws IOException, AnalyzerException {
    for (Path jar : release.jars()) {
      String name = jar.getFileName().toString();
      if (name.matches("hadoop-(yarn|mapreduce|common).*")) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
          for (ZipEntry entry : Collections.list(zip.entries())) {
            if (entry.getName().endsWith(".class") && !entry.getName().contains("/proto/")) {
              scan(name, zip.getInputStream(entry).readAllBytes());
            }
          }
        }
      }
    }
  }

  private void scan(String jar, byte[] bytes) throws AnalyzerException {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    classes.add(type.name.replace('/', '.'));
    for (FieldNode field : type.fields) {
      note(field.value);
    }
    for (MethodNode method : type.methods) {
      boolean hasName = false;
      for (AbstractInsnNode instruction : method.instructions) {
        hasName |= note(constant(instruction));
      }
      if (hasName) {
        scanCalls(jar, type, method);
      }
    }
  }

  private boolean note(Object constant) {
    if (constant instanceof String name
        && NAME.matcher(name).matches()
        && !FILE_NAME.matcher(name).matches()) {
      byName.computeIfAbsent(name, unused -> new ArrayList<>());
      return true;
    }
    return false;
  }

  private void scanCalls(String jar, ClassNode type, MethodNode method) throws AnalyzerException {
    Frame<SourceValue>[] frames =
        new Analyzer<>(new SourceInterpreter()).analyze(type.name, method);
    for (int i = 0; i < frames.length; i++) {
      if (frames[i] != null
          && method.instructions.get(i) instanceof MethodInsnNode call
          && GETTERS.containsKey(call.name)
          && call.owner.matches(".*(Configuration|JobConf)")
          && call.desc.startsWith("(Ljava/lang/String;")) {
        int count = org.objectweb.asm.Type.getArgumentTypes(call.desc).length;
        int first = frames[i].getStackSize() - count;
        // With four arguments, getSocketAddr takes the bind host's key first.
        int position = first + (call.name.equals("getSocketAddr") && count == 4 ? 1 : 0);
        Object fallback = count > 1 ? constant(frames[i].getStack(position + 1)) : null;
        if (constant(frames[i].getStack(position)) instanceof String name
            && byName.containsKey(name)) {
          String shown =
              fallback == null || fallback instanceof org.objectweb.asm.Type
                  ? ""
                  : call.name.equals("getBoolean")
                      ? String.valueOf(fallback.equals(1))
                      : fallback.toString();
          byName
              .get(name)
              .add(
                  new Read(
                      jar,
                      type.name.substring(type.name.lastIndexOf('/') + 1),
                      method.name,
                      GETTERS.get(call.name),
                      shown));
        }
      }
    }
  }

  private static Object constant(SourceValue value) {
    return value.insns.size() == 1 ? constant(value.insns.iterator().next()) : null;
  }

  private static Object constant(AbstractInsnNode instruction) {
    int code = instruction.getOpcode();
    if (instruction instanceof LdcInsnNode load) {
      return load.cst;
    }
    if (code == Opcodes.BIPUSH || code == Opcodes.SIPUSH) {
      return ((IntInsnNode) instruction).operand;
    }
    // The opcodes from ICONST_M1 to DCONST_1 push these, in order.
    int[] small = {-1, 0, 1, 2, 3, 4, 5, 0, 1, 0, 1, 2, 0, 1};
    return code >= Opcodes.ICONST_M1 && code <= Opcodes.DCONST_1
        ? small[code - Opcodes.ICONST_M1]
        : null;
  }
}
