/** What only exercises and lessons need, fetched when one comes near the screen. */
import './course.css';
import './lesson.js';
import './task.js';
