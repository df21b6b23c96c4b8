<!-- From Android 11, an app sees no speech engine unless it says that it looks for one. -->
<queries xmlns:android="http://schemas.android.com/apk/res/android">
    <intent>
        <action android:name="android.intent.action.TTS_SERVICE" />
    </intent>
</queries>
