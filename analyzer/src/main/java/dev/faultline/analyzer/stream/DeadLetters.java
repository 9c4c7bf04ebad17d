package dev.faultline.analyzer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.schemas.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.ErrorHandlerContext;
import org.apache.kafka.streams.errors.ProcessingExceptionHandler;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a record that cannot be used to the dead-letter topic, and lets the stream go on. Kafka's own handlers add a
 * stack trace to the whole value, so a record near the size limit would stop the stream for good.
 */
public final class DeadLetters implements ProcessingExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);
    private static final AtomicLong COUNT = new AtomicLong();
    private static final int LARGEST_VALUE = 900_000;
    private static final int LARGEST_KEY = 10_000;

    private String topic = "";

    /** How many this process has sent. */
    public static long count() {
        return COUNT.get();
    }

    @Override
    public void configure(Map<String, ?> settings) {
        topic = String.valueOf(settings.get(StreamsConfig.ERRORS_DEAD_LETTER_QUEUE_TOPIC_NAME_CONFIG));
    }

    @Override
    public Response handleError(ErrorHandlerContext context, Record<?, ?> record, Exception error) {
        LOG.debug("Processing failed", error);
        return Response.resume(List.of(letter(context, context.sourceRawKey(), context.sourceRawValue(), error)));
    }

    private ProducerRecord<byte[], byte[]> letter(
            ErrorHandlerContext context, byte @Nullable [] key, byte @Nullable [] value, Exception error) {
        if (Long.bitCount(COUNT.incrementAndGet()) == 1) {
            LOG.warn(
                    "Offset {} of {}-{} could not be used and went to {} ({} so far)",
                    context.offset(),
                    context.topic(),
                    context.partition(),
                    topic,
                    COUNT.get());
        }
        Headers headers = new RecordHeaders();
        Map.of(
                        "exception",
                        error.getClass().getName(),
                        "message",
                        Texts.shorten(String.valueOf(error.getMessage()), 1000),
                        "topic",
                        String.valueOf(context.topic()),
                        "partition",
                        context.partition(),
                        "offset",
                        context.offset())
                .forEach((name, text) ->
                        headers.add("__streams.errors." + name, text.toString().getBytes(UTF_8)));
        return new ProducerRecord<>(topic, null, cut(key, LARGEST_KEY), cut(value, LARGEST_VALUE), headers);
    }

    private static byte @Nullable [] cut(byte @Nullable [] bytes, int most) {
        return bytes == null || bytes.length <= most ? bytes : Arrays.copyOf(bytes, most);
    }
}
