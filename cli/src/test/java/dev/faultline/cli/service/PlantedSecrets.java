package dev.faultline.cli.service;

import static java.util.stream.Collectors.joining;

import dev.faultline.schemas.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Lines that prove a fault, each holding a random secret of a random kind, in a random format. */
final class PlantedSecrets {
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    private static final String FAULT = "nf_conntrack: table full, dropping packet ";

    private final Random random;
    private final List<String> secrets = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    PlantedSecrets(Random random, int count) {
        this.random = random;
        for (int i = 0; i < count; i++) {
            text.append(inSomeFormat(FAULT + planted(), i)).append("\n\n");
        }
    }

    List<String> secrets() {
        return secrets;
    }

    String text() {
        return text.toString();
    }

    private String planted() {
        return switch (random.nextInt(9)) {
            case 0 -> "Authorization: Bearer " + secret(LOWER + UPPER, 24);
            case 1 -> "jwt eyJhbGciOiJSUzI1NiJ9." + secret(LOWER + UPPER + "_-", 30) + "." + secret(LOWER, 20);
            case 2 -> "{\"k8s_auth_token\": \"" + secret(LOWER + " !$", 18) + "\"}";
            case 3 -> "join with abc123.z" + secret(LOWER, 15) + " now";
            case 4 -> "password=" + secret(LOWER + "!%,;", 12);
            case 5 -> "key AKIA" + secret(UPPER, 16) + " aws_secret_access_key: " + secret(LOWER + UPPER + "/+", 40);
            case 6 -> "-----BEGIN EC PRIVATE KEY----- " + secret(UPPER + "/+", 30) + " -----END EC PRIVATE KEY-----";
            case 7 -> "Get \"https://robot:" + secret(LOWER + "!%", 14) + "@registry.example/v2/\"";
            default -> "--password " + secret(LOWER, 12);
        };
    }

    private String inSomeFormat(String message, int number) {
        return switch (random.nextInt(6)) {
            case 0 -> "Mar 10 09:14:07 node-" + number % 7 + " kernel: " + message;
            case 1 -> Json.text(Map.of("MESSAGE", message, "SYSLOG_IDENTIFIER", "kernel"));
            case 2 -> "time=\"2026-03-10T09:14:07Z\" level=error msg=" + Json.text(message);
            case 3 -> "5m   Warning   ConntrackFull   node/worker-1   " + message;
            case 4 ->
                Json.text(Map.of(
                        "kind",
                        "Node",
                        "status",
                        Map.of("conditions", List.of(Map.of("type", "Odd", "status", "True", "message", message)))));
            default -> message;
        };
    }

    private String secret(String alphabet, int length) {
        String secret = random.ints(length, 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(joining());
        secrets.add(secret);
        return secret;
    }
}
