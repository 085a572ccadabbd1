package dev.yarnmend.probe;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;

/**
 * A MapReduce job whose one task writes down its environment and classpath. With {@code
 * -Dprobe.until=FILE} the task keeps running until that file exists.
 */
public final class ProbeJob {
  private ProbeJob() {}

  /** The task. */
  public static final class Task extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
        context.write(new Text(variable.getKey()), new Text(variable.getValue()));
      }
      context.write(new Text("java.class.path"), new Text(System.getProperty("java.class.path")));
      String until = context.getConfiguration().get("probe.until");
      while (until != null && !new File(until).exists()) {
        context.progress();
        Thread.sleep(200);
      }
    }
  }

  /** Takes Hadoop's generic options, an input file and an output folder. */
  public static void main(String[] arguments) throws Exception {
    Job job = Job.getInstance(new Configuration(), "probe");
    String[] paths = new GenericOptionsParser(job.getConfiguration(), arguments).getRemainingArgs();
    job.setJarByClass(ProbeJob.class);
    job.setMapperClass(Task.class);
    job.setNumReduceTasks(job.getConfiguration().getInt("probe.reduces", 0));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    job.submit();
    System.out.println("job: " + job.getJobID());
    // YARN is asked rather than the job, which would need a history server once it has ended.
    YarnClient yarn = YarnClient.createYarnClient();
    yarn.init(job.getConfiguration());
    yarn.start();
    ApplicationId id = TypeConverter.toYarn(job.getJobID()).getAppId();
    ApplicationReport report = yarn.getApplicationReport(id);
    while (report.getFinalApplicationStatus() == FinalApplicationStatus.UNDEFINED) {
      Thread.sleep(200);
      report = yarn.getApplicationReport(id);
    }
    System.out.println("queue: " + report.getQueue());
    System.out.println(
        "status: " + report.getFinalApplicationStatus() + "\n" + report.getDiagnostics());
    System.exit(report.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED ? 0 : 1);
  }
}
