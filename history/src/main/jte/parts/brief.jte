@import dev.faultline.history.view.Frame
@import dev.faultline.history.view.Words
@import dev.faultline.schemas.incident.Incident
@import dev.faultline.schemas.incident.Status
@param Frame frame
@param Incident incident
@param String title
<li>
  <span class="dot ${Words.tone(incident)}"></span>
  <div>
    <a class="title" data-row href="${Frame.linkTo(incident.id())}">${title}</a>
    <small>${incident.cluster()} · ${Words.ago(incident.firstSeen(), frame.now())} · ${incident.status() == Status.OPEN ? "still open" : "lasted " + Words.lasted(incident, frame.now())}</small>
  </div>
</li>
