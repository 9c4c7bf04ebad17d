package dev.faultline.cli.config;

import dev.faultline.schemas.Encodings;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.jspecify.annotations.Nullable;

/** The {@code kafka} section, as clients need it. */
public final class KafkaSettings {
    private KafkaSettings() {}

    public static Topics topics(Settings settings) {
        return new Topics(settings.section("kafka").text("topicPrefix"));
    }

    /** Null when the embedded broker is to be used. */
    public static @Nullable Connection outside(Settings settings) {
        Settings kafka = settings.section("kafka");
        Settings tls = kafka.section("tls");
        Settings sasl = kafka.section("sasl");
        boolean encrypted = tls.flag("enabled")
                || (!tls.isGiven("enabled") && (tls.isGiven("caFile") || tls.isGiven("certificateFile")));
        boolean authenticated = sasl.isGiven("username") || sasl.isGiven("password");
        if (kafka.find("bootstrapServers").isEmpty()) {
            if (encrypted || authenticated) {
                throw kafka.problem(
                        encrypted ? "tls" : "sasl",
                        "needs kafka.bootstrapServers; the embedded broker listens on loopback without it");
            }
            return null;
        }
        Map<String, String> properties = new HashMap<>();
        properties.put(
                CommonClientConfigs.SECURITY_PROTOCOL_CONFIG,
                (authenticated ? "SASL_" : "") + (encrypted ? "SSL" : "PLAINTEXT"));
        if (encrypted) {
            addCertificates(tls, properties);
        }
        if (authenticated) {
            String module =
                    sasl.text("mechanism").equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
            properties.put(SaslConfigs.SASL_MECHANISM, sasl.text("mechanism"));
            properties.put(
                    SaslConfigs.SASL_JAAS_CONFIG,
                    "org.apache.kafka.common.security." + module + " required username=" + quoted(sasl.text("username"))
                            + " password=" + quoted(sasl.text("password")) + ";");
        }
        properties.putAll(kafka.textMap("properties"));
        return new Connection(kafka.text("bootstrapServers"), properties);
    }

    private static void addCertificates(Settings tls, Map<String, String> properties) {
        if (tls.isGiven("caFile")) {
            properties.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
            properties.put(SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG, pem(tls, "caFile"));
        }
        if (tls.isGiven("certificateFile") || tls.isGiven("keyFile")) {
            properties.put(SslConfigs.SSL_KEYSTORE_TYPE_CONFIG, "PEM");
            properties.put(SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG, pem(tls, "certificateFile"));
            properties.put(SslConfigs.SSL_KEYSTORE_KEY_CONFIG, pem(tls, "keyFile"));
        }
    }

    private static String pem(Settings tls, String key) {
        try {
            String content = Encodings.decode(Files.readAllBytes(tls.path(key)));
            if (!content.contains("-----BEGIN ")) {
                throw tls.problem(key, "names " + tls.path(key) + ", which is not a PEM file");
            }
            return content;
        } catch (IOException e) {
            throw tls.problem(key, "names " + tls.path(key) + ", which cannot be read");
        }
    }

    private static String quoted(String value) {
        return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
