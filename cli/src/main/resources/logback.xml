<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{ISO8601} %-5level %logger{0}: %msg%n%ex{1}</pattern>
    </encoder>
  </appender>
  <logger name="dev.faultline" level="INFO"/>
  <root level="ERROR">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
